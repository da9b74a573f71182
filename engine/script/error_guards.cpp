#include "engine/script/libraries.h"

#include <QScopeGuard>

/// Keeps a script from catching the error that stops it. Lua does not count instructions in code that it runs while
/// a hook's error is on its way, so no such code may run.
namespace orrery::lua {
namespace {

/// A coroutine starts its own count, and may end before its first check.
constexpr double coroutineCost = 200;
/// An error or a yield unwinds C++, which takes as long as many instructions.
constexpr double unwindingCost = 100;

/// In Lua 5.4.4, closing a coroutine forgets how deep the C stack is.
constexpr int deepestClosing = 16;

/// Lua goes through the failed function's code to name a variable, and afterwards through the whole stack.
double errorCost(lua_State* state) {
    int depth = 32;
    for (lua_Debug frame{}; lua_getstack(state, depth, &frame) != 0;)
        depth *= 2;
    return unwindingCost + depth + static_cast<double>(Vm::of(state).longestSource) / 128;
}

int finishProtectedCall(lua_State* state, int status, lua_KContext firstResult) {
    const bool succeeded = status == LUA_OK || status == LUA_YIELD;
    Call(state).charge(succeeded ? lua_gettop(state) / 16.0 : errorCost(state));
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

/// Its upvalues are the guarded `coroutine.resume` and `coroutine.close`, and the coroutine.
int resumeWrapped(lua_State* state) {
    const auto callOnCoroutine = [&](int function) {
        lua_pushvalue(state, lua_upvalueindex(function));
        lua_pushvalue(state, lua_upvalueindex(3));
        lua_rotate(state, 1, 2);
        lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
    };
    callOnCoroutine(1);
    if (lua_toboolean(state, 1) != 0)
        return lua_gettop(state) - 1;
    if (const int status = lua_status(lua_tothread(state, lua_upvalueindex(3)));
        status != LUA_OK && status != LUA_YIELD) {
        lua_settop(state, 0);
        callOnCoroutine(2); // It gives the error again, or that of a `__close`.
    }
    return lua_error(state);
}

/// For `resume` and `close`, which give false and an error if they fail.
int callChecked(Call& call, lua_CFunction function, double cost) {
    call.charge(cost);
    const int results = function(call.state());
    call.charge(lua_toboolean(call.state(), -results) != 0 ? results / 4.0 : errorCost(call.state()));
    return results;
}

int closeChecked(Call& call, lua_CFunction close) {
    thread_local int depth = 0;
    if (depth == deepestClosing)
        call.raise("coroutines are closing one another more than {} deep", deepestClosing);
    ++depth;
    const auto leave = qScopeGuard([] { --depth; });
    return callChecked(call, close, 0);
}

} // namespace

void guardErrorHandling(Call& call) {
    lua_State* state = call.state();
    replace(call, nullptr, "pcall", guardedPcall);
    replace(call, nullptr, "xpcall", guardedXpcall);

    const Function create = [function = builtIn(call, "coroutine", "create")](Call& own) {
        own.charge(coroutineCost);
        return function(own.state());
    };
    replace(call, "coroutine", "create", create);
    replace(call, "coroutine", "resume", [resume = builtIn(call, "coroutine", "resume")](Call& own) {
        return callChecked(own, resume, unwindingCost);
    });
    replace(call, "coroutine", "close",
            [close = builtIn(call, "coroutine", "close")](Call& own) { return closeChecked(own, close); });
    const auto keep = [&](const char* name) {
        lua_getglobal(state, "coroutine");
        lua_getfield(state, -1, name);
        lua_remove(state, -2);
        return luaL_ref(state, LUA_REGISTRYINDEX);
    };
    replace(call, "coroutine", "wrap", [create, resume = keep("resume"), close = keep("close")](Call& own) {
        create(own);
        lua_rawgeti(own.state(), LUA_REGISTRYINDEX, resume);
        lua_rawgeti(own.state(), LUA_REGISTRYINDEX, close);
        lua_rotate(own.state(), -3, 2);
        lua_pushcclosure(own.state(), resumeWrapped, 3);
        return 1;
    });
}

} // namespace orrery::lua
