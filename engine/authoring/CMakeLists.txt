orrery_layer(authoring
    FOLDERS . animation joints physics reimport
    BELOW orrery_playback)
