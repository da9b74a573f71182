orrery_layer(authoring
    BELOW orrery_simulation)
