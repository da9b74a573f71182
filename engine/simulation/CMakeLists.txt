orrery_layer(simulation
    BELOW orrery_physics orrery_timeline)
