orrery_layer(analysis
    BELOW orrery_playback)
