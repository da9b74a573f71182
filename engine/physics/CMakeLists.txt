orrery_layer(physics
    SOURCES backends.cpp character.cpp collider.cpp layers.cpp mass.cpp proximity.cpp query.cpp ray.cpp
    BELOW orrery_scene
    USES PkgConfig::Box2D PkgConfig::Bullet)

add_subdirectory(box2d)
add_subdirectory(bullet)
