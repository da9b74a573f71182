orrery_layer(physics
    SOURCES backends.cpp collider.cpp mass.cpp ray.cpp
            bullet/bullet_shape.cpp bullet/bullet_world.cpp bullet/convex_hull.cpp
    BELOW orrery_scene
    USES PkgConfig::Bullet)
