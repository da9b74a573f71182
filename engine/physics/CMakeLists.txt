orrery_layer(physics
    SOURCES backends.cpp character.cpp collider.cpp convex.cpp convex_depth.cpp convex_distance.cpp convex_hull.cpp
            decomposition.cpp decomposition_cuts.cpp enclosure.cpp layers.cpp mass.cpp
            glider.cpp outline.cpp pieces.cpp proximity.cpp query.cpp query_geometry.cpp ray.cpp
    BELOW orrery_scene
    USES PkgConfig::Box2D PkgConfig::Bullet)

add_subdirectory(box2d)
add_subdirectory(builtin)
add_subdirectory(bullet)
