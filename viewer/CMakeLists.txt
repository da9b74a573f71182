add_subdirectory(render)

orrery_widget_layer(viewer
    SOURCES background_jobs.cpp export_prompt.cpp
            drop_down_button.cpp icons.cpp layer_widgets.cpp notices.cpp playhead.cpp script_requests.h
            selection.cpp theme.cpp widgets.cpp workspace.cpp
            hierarchy/hierarchy_model.cpp hierarchy/hierarchy_panel.cpp hierarchy/hierarchy_view.cpp
            hierarchy/row_delegate.cpp
            timeline/ruler.cpp timeline/time_axis.cpp timeline/time_row.cpp timeline/timeline_panel.cpp
            timeline/value_axis.cpp
            viewport/aim_marks.cpp viewport/axis_widget.cpp viewport/bones.cpp
            viewport/captions.cpp viewport/drawing.cpp viewport/gl_canvas.cpp
            viewport/layer.h viewport/markers.cpp viewport/motion_paths.cpp viewport/navigator.cpp
            viewport/select_tool.cpp viewport/viewport.cpp
    BELOW orrery_render orrery_analysis orrery_stage orrery_authoring orrery_io orrery_script Qt6::Widgets
    USES Qt6::OpenGLWidgets Qt6::Svg)

add_subdirectory(analysis)
add_subdirectory(endpoints)
add_subdirectory(film)
add_subdirectory(inspector)
add_subdirectory(overlays)
add_subdirectory(probe)
add_subdirectory(script_log)
