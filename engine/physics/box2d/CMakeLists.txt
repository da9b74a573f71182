target_sources(orrery_physics PRIVATE
    body.cpp box2d_world.cpp contacts.cpp joint.cpp seams.cpp silhouette.cpp sleep.cpp warm_start.cpp)
