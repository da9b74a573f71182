orrery_layer(timeline
    SOURCES easing.cpp evaluate.cpp surfaces.cpp timeline.cpp
    BELOW orrery_scene)
