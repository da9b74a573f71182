orrery_layer(analysis
    BELOW orrery_simulation)
