orrery_layer(authoring
    FOLDERS . animation joints physics posing reimport
    BELOW orrery_playback)
