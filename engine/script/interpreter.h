#pragma once

#include "engine/script/call.h"

/// What Lua's API does not tell. The build routes some of the interpreter's own calls through taps, which count the
/// work that an instruction hides, and keep the machine's `pow` and addresses out of its results.
namespace orrery::lua {

/// How many entries the table has room for. Walking it passes them all, however few are in use.
std::size_t slotsOf(lua_State* state, int table);

/// After a table has gained a key. It raises no error.
void noteNewKey(lua_State* state, const void* table);

} // namespace orrery::lua
