target_sources(orrery_physics PRIVATE box2d_world.cpp)
