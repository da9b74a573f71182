orrery_layer(authoring
    FOLDERS . animation physics reimport rigs
    BELOW orrery_playback)
