orrery_layer(scene
    FOLDERS . attributes attributes/joint hierarchy
    BELOW orrery_curves orrery_physics)
