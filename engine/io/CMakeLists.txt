orrery_layer(io
    BELOW orrery_scene Qt6::Core nlohmann_json::nlohmann_json
    PRECOMPILE <nlohmann/json.hpp> <QString>)

add_subdirectory(importer)
