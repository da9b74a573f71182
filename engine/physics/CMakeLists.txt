orrery_layer(physics
    FOLDERS . box2d builtin builtin/collision builtin/dynamics builtin/math bullet
    BELOW orrery_scene
    USES PkgConfig::Box2D PkgConfig::Bullet)
