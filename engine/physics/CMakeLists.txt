orrery_layer(physics
    BELOW orrery_geometry)

orrery_layer(dynamics
    FOLDERS contacts solver dynamics
    BELOW orrery_physics
    USES TBB::tbb)

orrery_layer(backends
    FOLDERS backends backends/box2d backends/bullet backends/builtin backends/builtin/collision backends/builtin/math
    BELOW orrery_dynamics
    USES PkgConfig::Box2D PkgConfig::Bullet)
