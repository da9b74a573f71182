orrery_layer(authoring
    FOLDERS . animation physics posing reimport
    BELOW orrery_playback)
