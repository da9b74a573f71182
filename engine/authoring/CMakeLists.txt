orrery_layer(authoring
    FOLDERS . animation joints physics posing reimport rigs
    BELOW orrery_playback)
