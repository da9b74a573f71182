orrery_layer(scene
    BELOW orrery_core)
