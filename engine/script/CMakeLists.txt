orrery_layer(script
    SOURCES behaviours.cpp bodies.cpp call.cpp error_guards.cpp libraries.cpp objects.cpp physics.cpp repeatable.cpp
            sandbox.cpp values.cpp vectors.cpp vm.cpp world_host.cpp
    BELOW orrery_authoring orrery_io orrery_stage
    USES PkgConfig::Lua
    PRECOMPILE <deque> <set> <thread> <condition_variable> <nlohmann/json.hpp>)
