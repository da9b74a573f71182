orrery_layer(scene
    FOLDERS . attributes hierarchy
    BELOW orrery_curves orrery_physics)
