target_sources(orrery_physics PRIVATE
    bullet_body.cpp bullet_joint.cpp bullet_shape.cpp bullet_world.cpp collisions.cpp continuous.cpp
    convex_pairs.cpp dispatcher.cpp island_solver.cpp islands.cpp terrain_contacts.cpp terrain_shape.cpp)
