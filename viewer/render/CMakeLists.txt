orrery_layer(render
    FOLDERS . passes
    BELOW orrery_playback orrery_resources Qt6::Gui
    USES orrery_io OpenGL::OpenGL OpenGL::EGL)
