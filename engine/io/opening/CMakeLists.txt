orrery_layer(opening
    BELOW orrery_capture)
