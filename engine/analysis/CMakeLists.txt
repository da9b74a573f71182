orrery_layer(analysis
    FOLDERS . accidents log plots
    BELOW orrery_playback)
