orrery_layer(render
    BELOW orrery_simulation orrery_resources Qt6::Gui
    USES OpenGL::OpenGL OpenGL::EGL
    PRECOMPILE <future> <QtCore/QThreadPool> <QtGui/QImage>)
