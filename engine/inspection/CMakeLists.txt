orrery_layer(inspection
    BELOW orrery_analysis orrery_io orrery_stage)
