target_sources(orrery_physics PRIVATE
    bullet_body.cpp bullet_joint.cpp bullet_shape.cpp bullet_world.cpp collisions.cpp convex_hull.cpp
    island_solver.cpp islands.cpp)
