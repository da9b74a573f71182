#include "engine/script/libraries.h"

/// Keeps a script from catching the error that stops it. Lua does not count instructions in code that it runs while
/// a hook's error is on its way, so no such code may run.
namespace orrery::lua {
namespace {

/// A coroutine starts its own count, and may end before its first check.
constexpr double coroutineCost = 1000;
/// An error or a yield unwinds C++, which takes as long as many instructions.
constexpr double unwindingCost = 100;

int finishProtectedCall(lua_State* state, int status, lua_KContext firstResult) {
    const bool succeeded = status == LUA_OK || status == LUA_YIELD;
    Call(state).charge(succeeded ? 0 : unwindingCost);
    if (succeeded)
        return lua_gettop(state) - static_cast<int>(firstResult) + 1;
    lua_pushboolean(state, 0);
    lua_insert(state, -2);
    return 2;
}

int guardedPcall(Call& call) {
    lua_State* state = call.state();
    luaL_checkany(state, 1);
    call.push(true);
    lua_insert(state, 1);
    return finishProtectedCall(state, lua_pcallk(state, call.count() - 2, LUA_MULTRET, 0, 1, finishProtectedCall), 1);
}

/// Its upvalue is the script's own handler.
int handleUnlessStopping(lua_State* state) {
    if (Vm::of(state).mustStop())
        return 1;
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_insert(state, 1);
    lua_call(state, 1, 1);
    return 1;
}

int guardedXpcall(Call& call) {
    lua_State* state = call.state();
    luaL_checktype(state, 2, LUA_TFUNCTION);
    const int arguments = call.count() - 2;
    lua_pushvalue(state, 2);
    lua_pushcclosure(state, handleUnlessStopping, 1);
    lua_insert(state, 1);
    lua_remove(state, 3);
    call.push(true);
    lua_insert(state, 2); // Now the handler, true, the function and its arguments.
    return finishProtectedCall(state, lua_pcallk(state, arguments, LUA_MULTRET, 1, 2, finishProtectedCall), 2);
}

/// Its upvalues are the guarded `coroutine.resume` and the coroutine.
int resumeWrapped(lua_State* state) {
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_rotate(state, 1, 2);
    lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
    return lua_toboolean(state, 1) != 0 ? lua_gettop(state) - 1 : lua_error(state);
}

Function checkedAround(lua_CFunction function, double cost) {
    return [function, cost](Call& call) {
        call.charge(cost);
        const int results = function(call.state());
        call.charge(0);
        return results;
    };
}

} // namespace

void guardErrorHandling(Call& call) {
    lua_State* state = call.state();
    replace(call, nullptr, "pcall", guardedPcall);
    replace(call, nullptr, "xpcall", guardedXpcall);

    const Function create = checkedAround(builtIn(call, "coroutine", "create"), coroutineCost);
    replace(call, "coroutine", "create", create);
    replace(call, "coroutine", "resume", checkedAround(builtIn(call, "coroutine", "resume"), unwindingCost));
    replace(call, "coroutine", "close", checkedAround(builtIn(call, "coroutine", "close"), 0));
    lua_getglobal(state, "coroutine");
    lua_getfield(state, -1, "resume");
    const int resume = luaL_ref(state, LUA_REGISTRYINDEX);
    lua_pop(state, 1);
    replace(call, "coroutine", "wrap", [create, resume](Call& own) {
        create(own);
        lua_rawgeti(own.state(), LUA_REGISTRYINDEX, resume);
        lua_insert(own.state(), -2);
        lua_pushcclosure(own.state(), resumeWrapped, 2);
        return 1;
    });
}

} // namespace orrery::lua
