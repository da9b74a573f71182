orrery_layer(stage
    BELOW orrery_playback)
