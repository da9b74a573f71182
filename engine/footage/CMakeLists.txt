orrery_layer(footage
    FOLDERS . format playing
    BELOW orrery_recording
    USES nlohmann_json::nlohmann_json)
