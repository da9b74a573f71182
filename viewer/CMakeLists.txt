add_subdirectory(render)

orrery_widget_layer(viewer
    FOLDERS . commands timeline hierarchy inspector viewport host
        analysis why overlays contacts probe script_log endpoints film model_export
    BELOW orrery_render orrery_why orrery_stage orrery_authoring orrery_io orrery_script Qt6::OpenGLWidgets
    USES Qt6::Svg)
