orrery_layer(world
    FOLDERS . scripts stepper
    BELOW orrery_curves orrery_physics)
