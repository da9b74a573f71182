orrery_layer(render
    SOURCES backdrop_passes.cpp batches.cpp crevice_pass.cpp culling.cpp draw_list.cpp finish.cpp gl.cpp gpu_meshes.cpp
            gpu_textures.cpp headless_renderer.cpp lighting.cpp mipmaps.cpp picture.cpp plain_passes.cpp programs.cpp
            render_targets.cpp renderer.cpp shadow_pass.cpp shadow_plan.cpp surface_pass.cpp view.cpp wires.cpp
    BELOW orrery_simulation orrery_resources Qt6::Gui
    USES OpenGL::OpenGL OpenGL::EGL
    PRECOMPILE <future> <QtCore/QThreadPool> <QtGui/QImage>)
