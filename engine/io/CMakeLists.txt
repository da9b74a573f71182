orrery_layer(io
    SOURCES data_blocks.cpp file_stream.cpp files.cpp json.cpp json_index.cpp json_view.cpp key_lists.cpp
            model_import.cpp overrides.cpp scene_files.cpp scene_reader.cpp scene_writer.cpp
            script_files.cpp source_files.cpp unknown_keys.cpp value_json.cpp
    BELOW orrery_scene Qt6::Core nlohmann_json::nlohmann_json
    PRECOMPILE <nlohmann/json.hpp> <QString>)

add_subdirectory(importer)
