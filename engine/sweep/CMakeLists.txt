orrery_layer(sweep
    BELOW orrery_inspection orrery_script)
