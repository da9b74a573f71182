orrery_layer(behaviours
    SOURCES behaviours.cpp bodies.cpp call.cpp error_guards.cpp libraries.cpp mathematics.cpp objects.cpp physics.cpp
            repeatable.cpp sandbox.cpp values.cpp vectors.cpp vm.cpp world_host.cpp
    BELOW orrery_simulation orrery_io
    USES PkgConfig::Lua
    PRECOMPILE <deque> <set> <thread> <condition_variable> <nlohmann/json.hpp>)

orrery_layer(script
    SOURCES reference.cpp session.cpp
            authoring/animation.cpp authoring/name_index.cpp authoring/object_editing.cpp authoring/scene_editing.cpp
            authoring/scene_host.cpp authoring/scene_parts.cpp authoring/scene_values.cpp authoring/simulation.cpp
    BELOW orrery_behaviours orrery_authoring orrery_export orrery_snapshot orrery_stage
    USES PkgConfig::Lua
    PRECOMPILE <deque> <set> <thread> <condition_variable> <nlohmann/json.hpp>)
