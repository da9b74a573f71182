orrery_layer(plan
    BELOW orrery_backends orrery_timeline orrery_world)
