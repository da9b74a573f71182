orrery_layer(playback
    FOLDERS . queries
    BELOW orrery_plan orrery_recording)
