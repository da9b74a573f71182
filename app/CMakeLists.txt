orrery_layer(cli
    FOLDERS cli
    BELOW orrery_viewer orrery_script
    USES CLI11::CLI11
    PRECOMPILE <nlohmann/json.hpp> <QString>)

orrery_widget_layer(window
    FOLDERS window window/features
    BELOW orrery_editor)

set_source_files_properties(cli/command_line.cpp window/run_window.cpp
    PROPERTIES COMPILE_DEFINITIONS ORRERY_VERSION="${PROJECT_VERSION}")

add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE orrery_cli orrery_window orrery_warnings)
add_dependencies(orrery orrery-import)
