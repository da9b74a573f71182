orrery_layer(cli
    FOLDERS cli cli/recording cli/subcommands
    BELOW orrery_viewer orrery_script orrery_shrink orrery_sweep
    USES CLI11::CLI11 orrery_record)

orrery_widget_layer(window
    FOLDERS window
    BELOW orrery_editor)

target_compile_definitions(orrery_cli PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")
target_compile_definitions(orrery_window PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")

add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE orrery_cli orrery_window orrery_warnings)
add_dependencies(orrery orrery-import recorder)
