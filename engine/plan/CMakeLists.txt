orrery_layer(plan
    BELOW orrery_backends orrery_footage orrery_timeline)
