orrery_layer(behaviours
    BELOW orrery_simulation orrery_io
    USES PkgConfig::Lua
    PRECOMPILE <deque> <set> <thread> <condition_variable> <nlohmann/json.hpp>)

orrery_layer(script
    FOLDERS authoring
    BELOW orrery_behaviours orrery_authoring orrery_export orrery_snapshot orrery_stage
    USES PkgConfig::Lua
    PRECOMPILE <deque> <set> <thread> <condition_variable> <nlohmann/json.hpp>)
