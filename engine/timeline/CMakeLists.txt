orrery_layer(timeline
    SOURCES easing.cpp evaluate.cpp morphs.cpp surfaces.cpp timeline.cpp
    BELOW orrery_scene)
