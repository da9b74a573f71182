#include "engine/script/libraries.h"

namespace orrery::lua {
namespace {

void pushLibrary(lua_State* state, const char* library) {
    if (library)
        lua_getglobal(state, library);
    else
        lua_pushglobaltable(state);
}

} // namespace

void openStandardLibraries(Call& call) {
    lua_State* state = call.state();
    if (call.vm().isSandboxed()) {
        for (const auto& [name, open] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                         {LUA_COLIBNAME, luaopen_coroutine},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}}) {
            luaL_requiref(state, name, open, 1);
            lua_pop(state, 1);
        }
    } else {
        luaL_openlibs(state);
    }
    makeRepeatable(call);
    orderTraversal(call);
    meterPatterns(call);
    makeMathPortable(call);
    guardErrorHandling(call);
    if (call.vm().isSandboxed()) {
        meterLibraries(call);
        restrictToSandbox(call);
    }
    openVectors(call);
}

void openPrint(Call& call, std::function<void(Call&, std::string)> write) {
    replace(call, nullptr, "print", [write = std::move(write)](Call& print) {
        std::string line;
        for (int index = 1; index <= print.count(); ++index) {
            line += index > 1 ? "\t" : "";
            line += textOf(print, index);
            print.charge(8);
        }
        print.charge(8 + static_cast<double>(line.size()) / 16);
        write(print, std::move(line));
        return 0;
    });
}

lua_CFunction builtIn(Call& call, const char* library, const char* name) {
    pushLibrary(call.state(), library);
    lua_getfield(call.state(), -1, name);
    const lua_CFunction function = lua_tocfunction(call.state(), -1);
    lua_pop(call.state(), 2);
    return function;
}

void replace(Call& call, const char* library, const char* name, Function function) {
    pushLibrary(call.state(), library);
    if (function)
        call.vm().pushFunction(call.state(), std::move(function));
    else
        lua_pushnil(call.state());
    lua_setfield(call.state(), -2, name);
    lua_pop(call.state(), 1);
}

} // namespace orrery::lua
