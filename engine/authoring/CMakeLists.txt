orrery_layer(authoring
    FOLDERS . animation physics reimport
    BELOW orrery_playback)
