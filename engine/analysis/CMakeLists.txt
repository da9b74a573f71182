orrery_layer(analysis
    FOLDERS . log
    BELOW orrery_playback)
