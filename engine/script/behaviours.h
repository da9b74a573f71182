#pragma once

#include "engine/io/json/json.h"
#include "engine/playback/simulation.h"
#include "engine/script/vm.h"

namespace orrery {

/// The options, with nodes' scripts run as sandboxed Lua.
SimulationOptions withLua(SimulationOptions options = {});

/// What can be told about a node's script without a world.
struct ScriptOutline {
    std::optional<lua::Failure> syntaxError;
    /// The defaults in its `Script.Parameters`, as an object. A Vector3 is a list of three numbers.
    Json parameters = Json::object();
};

/// Runs the script's top level in a sandbox with a small budget, so it is quick whatever the source.
ScriptOutline outlineOf(std::string_view source);

/// The functions that a node's script can call.
std::vector<lua::Entry> behaviourEntries();

} // namespace orrery
