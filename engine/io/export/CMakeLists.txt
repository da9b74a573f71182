orrery_layer(export
    FOLDERS . gltf gltf/physics
    BELOW orrery_playback orrery_io)

target_compile_definitions(orrery_export PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")
