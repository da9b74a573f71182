orrery_layer(analysis
    FOLDERS . accidents
    BELOW orrery_playback)
