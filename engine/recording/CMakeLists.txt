orrery_layer(recording
    BELOW orrery_world)
