orrery_layer(why
    BELOW orrery_analysis)
