orrery_layer(analysis
    FOLDERS . log plots
    BELOW orrery_playback)
