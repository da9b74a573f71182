orrery_layer(timeline
    SOURCES deformation.cpp easing.cpp evaluate.cpp motions.cpp parts.cpp surfaces.cpp timeline.cpp
    BELOW orrery_scene)
