orrery_layer(io
    FOLDERS . files gltf_physics json
    BELOW orrery_scene Qt6::Core nlohmann_json::nlohmann_json
    USES Qt6::Gui)

add_subdirectory(importer)
