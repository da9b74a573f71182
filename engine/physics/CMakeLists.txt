orrery_layer(physics
    BELOW orrery_geometry)

orrery_layer(dynamics
    FOLDERS solver contacts dynamics
    BELOW orrery_physics
    USES TBB::tbb)

orrery_layer(backends
    FOLDERS backends backends/box2d backends/bullet backends/builtin backends/builtin/collision backends/builtin/math
    BELOW orrery_dynamics
    USES PkgConfig::Box2D PkgConfig::Bullet)

# These are mostly small operations on vectors. GCC stops inlining them once a large translation unit has grown by 40%,
# and leaves their loops rolled.
foreach(layer orrery_dynamics orrery_backends)
    target_compile_options(${layer} PRIVATE
        $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=200 --param=max-inline-insns-auto=50 -fpeel-loops>)
endforeach()
