target_sources(orrery_viewer PRIVATE
    ffmpeg.cpp film.cpp film_file.cpp frame_times.cpp framing.cpp image_sinks.cpp overlay_layers.cpp overlay_names.cpp
    render_dialog.cpp shot.cpp shot_renderer.cpp video_sink.cpp viewport_shot.cpp)
