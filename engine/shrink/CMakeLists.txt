orrery_layer(shrink
    BELOW orrery_analysis orrery_script)
