orrery_widget_layer(editor
    SOURCES document.cpp
            menus/add_menu.cpp menus/animation_menu.cpp menus/arrange_menu.cpp menus/commands.cpp menus/edit_menu.cpp
            menus/physics_menu.cpp
            panels/hierarchy_editing.cpp panels/inspector_editing.cpp
            tools/collider_edits.cpp tools/gizmo.cpp tools/gizmo_drag.cpp tools/measure_tool.cpp tools/start_poses.cpp
            tools/transform_tool.cpp
    BELOW orrery_viewer orrery_authoring)

add_subdirectory(animation)
add_subdirectory(endpoints)
add_subdirectory(files)
add_subdirectory(flat)
add_subdirectory(physics)
add_subdirectory(probe)
add_subdirectory(script)
add_subdirectory(terrain)
