orrery_layer(render
    BELOW orrery_simulation orrery_resources Qt6::Gui
    USES orrery_io OpenGL::OpenGL OpenGL::EGL)
