orrery_layer(physics
    BELOW orrery_geometry)

orrery_layer(backends
    FOLDERS backends backends/box2d backends/bullet
        backends/builtin backends/builtin/collision backends/builtin/dynamics backends/builtin/math
    BELOW orrery_physics
    USES PkgConfig::Box2D PkgConfig::Bullet)
