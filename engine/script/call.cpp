#include "engine/script/call.h"

namespace orrery::lua {
namespace {

/// Its upvalues are the methods, and the function for other keys.
int findMethodOrField(lua_State* state) {
    lua_pushvalue(state, 2);
    if (lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    lua_settop(state, 2);
    lua_pushvalue(state, lua_upvalueindex(2));
    lua_insert(state, 1);
    lua_call(state, 2, 1);
    return 1;
}

void checkList(const Call& call, int list) {
    lua_State* state = call.state();
    lua_Integer count = 0;
    for (lua_pushnil(state); lua_next(state, list) != 0; lua_pop(state, 1), ++count)
        if (lua_isinteger(state, -2) == 0 || lua_tointeger(state, -2) < 1)
            call.raise("a list is expected, not a table with named fields; put a single item in braces of its own");
    for (lua_Integer position = 1; position <= count; ++position, lua_pop(state, 1))
        if (lua_rawgeti(state, list, position) == LUA_TNIL)
            call.raise("the list has a hole: item {} is nil", position);
}

} // namespace

Place Call::place() const {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(state_, level, &frame) != 0; ++level)
        if (lua_getinfo(state_, "Sl", &frame) != 0 && frame.currentline > 0)
            return {frame.short_src, frame.currentline};
    return {};
}

double Call::number(int index) const {
    const double value = luaL_checknumber(state_, index);
    luaL_argcheck(state_, std::isfinite(value), index, "the number is not finite");
    return value;
}

bool Call::flag(int index) const {
    luaL_checktype(state_, index, LUA_TBOOLEAN);
    return lua_toboolean(state_, index) != 0;
}

std::string_view Call::text(int index) const {
    luaL_checktype(state_, index, LUA_TSTRING);
    std::size_t size = 0;
    const char* start = lua_tolstring(state_, index, &size);
    return {start, size};
}

std::string_view Call::label(int index) const {
    const std::string_view whole = text(index);
    luaL_argcheck(state_, whole.size() <= 200, index, "the text is longer than 200 bytes");
    return whole;
}

Vec3 Call::vector(int index) const {
    const Vec3 value = boxed<Vec3>(index);
    luaL_argcheck(state_, isFinite(value), index, "the vector is not finite");
    return value;
}

Quat Call::rotation(int index) const {
    const Quat value = boxed<Quat>(index);
    const double size = length(value);
    luaL_argcheck(state_, size > 0 && std::isfinite(size), index, "the quaternion is zero or not finite");
    return value / size;
}

void Call::forEachItem(int list, const std::function<void(int, std::int64_t)>& visit) const {
    const int top = count();
    luaL_checkstack(state_, LUA_MINSTACK, "lists are nested too deeply");
    checkList(*this, list);
    for (lua_Integer position = 1; lua_rawgeti(state_, list, position) != LUA_TNIL; ++position) {
        visit(top + 1, position);
        lua_settop(state_, top);
    }
    lua_settop(state_, top);
}

void Call::raiseText(const std::string& message) const {
    const Place where = place();
    push(where.line > 0 ? fmt::format("{}:{}: {}", where.chunk, where.line, message) : message);
    lua_error(state_);
    std::abort(); // Lua's header does not say that lua_error never returns.
}

void Call::load(std::string_view source, const std::string& chunk) const {
    vm().longestSource = std::max(vm().longestSource, source.size());
    if (luaL_loadbufferx(state_, source.data(), source.size(), ('@' + chunk).c_str(), "t") != LUA_OK)
        lua_error(state_);
}

void Call::defineType(const char* name, lua_CFunction destroy,
                      const std::vector<std::pair<const char*, Function>>& metamethods) const {
    luaL_newmetatable(state_, name);
    setField("__metatable", name);
    if (destroy) {
        lua_pushcfunction(state_, destroy);
        lua_setfield(state_, -2, "__gc");
    }
    lua_newtable(state_);
    lua_pushvalue(state_, -1);
    lua_setfield(state_, -3, "methods");
    lua_setfield(state_, -2, "__index");
    for (const auto& [event, function] : metamethods) {
        const bool isIndex = std::string_view(event) == "__index";
        if (isIndex)
            lua_getfield(state_, -1, "methods");
        vm().pushFunction(state_, function);
        if (isIndex)
            lua_pushcclosure(state_, findMethodOrField, 2);
        lua_setfield(state_, -2, event);
    }
    lua_pop(state_, 1);
}

} // namespace orrery::lua
