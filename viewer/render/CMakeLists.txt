orrery_layer(render
    SOURCES draw_list.cpp gl.cpp gpu_assets.cpp headless_renderer.cpp lighting.cpp picture.cpp render_targets.cpp
            renderer.cpp view.cpp wires.cpp
    BELOW orrery_simulation orrery_resources Qt6::Gui
    USES OpenGL::OpenGL OpenGL::EGL)
