orrery_layer(export
    FOLDERS . gltf
    BELOW orrery_simulation orrery_io
    PRECOMPILE <deque> <set> <condition_variable> <nlohmann/json.hpp> <QString>)

set_source_files_properties(gltf/asset.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_VERSION="${PROJECT_VERSION}")
