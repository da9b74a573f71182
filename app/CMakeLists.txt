orrery_layer(cli
    SOURCES cli/check.cpp cli/command_line.cpp cli/commands.cpp cli/inspect.cpp cli/progress_line.cpp cli/reference.cpp
            cli/query.cpp cli/readers.cpp
            cli/convert.cpp cli/interruption.cpp cli/render.cpp cli/render_options.cpp
            cli/run_script.cpp cli/simulate.cpp cli/snapshot.cpp cli/tree.cpp cli/verify.cpp
    BELOW orrery_viewer orrery_script
    USES CLI11::CLI11
    PRECOMPILE <nlohmann/json.hpp> <QString>)

orrery_widget_layer(window
    SOURCES window/command_palette.cpp window/main_window.cpp window/run_window.cpp window/shortcuts_sheet.cpp
            window/status_widgets.cpp window/window_menus.cpp window/window_parts.cpp
            window/features/analysis.cpp window/features/endpoints.cpp window/features/flat_worlds.cpp window/features/overlays.cpp
            window/features/physics_authoring.cpp window/features/probes.cpp window/features/scripting.cpp
            window/features/film.cpp window/features/model_export.cpp window/features/script_log.cpp
            window/features/models.cpp window/features/terrain.cpp
    BELOW orrery_editor)

set_source_files_properties(cli/command_line.cpp window/run_window.cpp
    PROPERTIES COMPILE_DEFINITIONS ORRERY_VERSION="${PROJECT_VERSION}")

add_executable(orrery main.cpp)
target_link_libraries(orrery PRIVATE orrery_cli orrery_window orrery_warnings)
add_dependencies(orrery orrery-import)
