orrery_layer(timeline
    BELOW orrery_scene)
