target_sources(orrery_physics PRIVATE bullet_shape.cpp bullet_world.cpp convex_hull.cpp)
