#include "engine/script/libraries.h"

/// Takes away what reaches outside, and what shows when garbage is collected.
namespace orrery::lua {
namespace {

/// From now on, giving it a `__mode` stops the script. A `__gc` that is added later has no effect in Lua.
void guardMetatable(lua_State* state, int index) {
    if (lua_istable(state, index))
        Vm::notesOn(lua_topointer(state, index)).mustNotBeWeak = true;
}

} // namespace

std::string refusalOf(std::string_view metamethod) {
    return fmt::format("a node's script cannot use {}: when garbage is collected differs from run to run", metamethod);
}

void restrictToSandbox(Call& call) {
    for (const char* name : {"dofile", "loadfile", "load", "collectgarbage", "warn", "print"})
        replace(call, nullptr, name, nullptr);
    replace(call, "string", "dump", nullptr);
    replace(call, nullptr, "setmetatable", [set = builtIn(call, nullptr, "setmetatable")](Call& own) {
        for (const char* event : {"__gc", "__mode"}) {
            if (!lua_istable(own.state(), 2))
                break;
            own.push(event);
            if (lua_rawget(own.state(), 2) != LUA_TNIL)
                own.raise("{}", refusalOf(event));
            lua_pop(own.state(), 1);
        }
        guardMetatable(own.state(), 2);
        return set(own.state());
    });
    // Not every metatable is one that a script has set.
    replace(call, nullptr, "getmetatable", [get = builtIn(call, nullptr, "getmetatable")](Call& own) {
        luaL_checkany(own.state(), 1);
        if (lua_getmetatable(own.state(), 1) != 0)
            guardMetatable(own.state(), -1);
        return get(own.state());
    });
}

} // namespace orrery::lua
