orrery_layer(curves
    BELOW orrery_core)
