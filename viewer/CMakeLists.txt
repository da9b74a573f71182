add_subdirectory(render)

orrery_widget_layer(viewer
    FOLDERS . analysis endpoints film hierarchy inspector overlays probe script_log timeline viewport
    BELOW orrery_render orrery_analysis orrery_stage orrery_authoring orrery_io orrery_script Qt6::OpenGLWidgets
    USES Qt6::Svg)
