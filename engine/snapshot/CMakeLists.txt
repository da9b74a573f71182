orrery_layer(snapshot
    BELOW orrery_analysis orrery_io)
