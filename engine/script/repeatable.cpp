#include "engine/script/libraries.h"

#include <algorithm>
#include <numeric>

/// Replaces the parts of Lua's library whose results follow addresses or the clock.
namespace orrery::lua {
namespace {

/// Lua's own takes some pivots from the clock. This one is stable, and survives an order that contradicts itself.
int mergeSort(Call& call) {
    lua_State* state = call.state();
    luaL_checktype(state, 1, LUA_TTABLE);
    if (call.has(2))
        luaL_checktype(state, 2, LUA_TFUNCTION);
    lua_settop(state, 2);
    const lua_Integer count = std::max<lua_Integer>(luaL_len(state, 1), 0);
    call.charge(2 * static_cast<double>(count));
    luaL_argcheck(state, count < INT_MAX, 1, "array too big");
    lua_newtable(state);
    for (lua_Integer position = 1; position <= count; ++position) {
        lua_geti(state, 1, position);
        lua_rawseti(state, 3, position);
    }
    const auto isBefore = [&](lua_Integer a, lua_Integer b) {
        lua_pushvalue(state, 2);
        lua_rawgeti(state, 3, a);
        lua_rawgeti(state, 3, b);
        call.vm().chargeInLoop(state, 2);
        if (call.has(2))
            lua_call(state, 2, 1);
        const bool before = (call.has(2) ? lua_toboolean(state, -1) : lua_compare(state, -2, -1, LUA_OPLT)) != 0;
        lua_settop(state, 3);
        return before;
    };

    std::vector<lua_Integer> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 1);
    std::vector<lua_Integer> merged(order.size());
    for (std::ptrdiff_t run = 1; run < count; run *= 2) {
        const auto at = [&](std::ptrdiff_t index) { return order.begin() + std::min<std::ptrdiff_t>(index, count); };
        for (std::ptrdiff_t first = 0; first < count; first += 2 * run)
            std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), merged.begin() + first,
                       isBefore);
        order.swap(merged);
    }
    lua_Integer position = 0;
    for (const lua_Integer from : order) {
        lua_rawgeti(state, 3, from);
        lua_seti(state, 1, ++position);
    }
    return 0;
}

bool showsAddress(lua_State* state, int index) {
    if (lua_type(state, index) < LUA_TTABLE)
        return false;
    if (luaL_getmetafield(state, index, "__tostring") == LUA_TNIL)
        return true;
    lua_pop(state, 1);
    return false;
}

/// Lua's own checks the conversions. This goes through them first, for what would show an address.
void prepareFormat(Call& call) {
    constexpr double conversionCost = 2;
    lua_State* state = call.state();
    luaL_checkstring(state, 1);
    const std::string_view form = call.text(1);
    double cost = static_cast<double>(form.size()) / 16;
    int index = 1;
    for (std::size_t at = form.find('%'); at < form.size() && index <= call.count(); at = form.find('%', at + 1)) {
        at = std::min(form.find_first_not_of("-+ #0123456789.", at + 1), form.size() - 1);
        if (form[at] == '%')
            continue;
        if (form[at] == 'p')
            call.raise("%p gives an address, which differs from run to run");
        const int type = lua_type(state, ++index);
        if (form[at] == 's' && showsAddress(state, index)) {
            call.push(textOf(call, index));
            lua_replace(state, index);
        }
        if (type == LUA_TSTRING) // Quoting goes byte by byte.
            cost += static_cast<double>(lua_rawlen(state, index)) / (form[at] == 'q' ? 4 : 64);
        cost += conversionCost;
    }
    call.charge(cost);
}

void seedRandomNumbers(Call& call) {
    lua_State* state = call.state();
    lua_getglobal(state, "math");
    lua_getfield(state, -1, "randomseed");
    lua_pushcclosure(
        state,
        [](lua_State* own) {
            if (lua_gettop(own) == 0)
                lua_pushinteger(own, 0);
            lua_pushvalue(own, lua_upvalueindex(1));
            lua_insert(own, 1);
            lua_call(own, lua_gettop(own) - 1, LUA_MULTRET);
            return lua_gettop(own);
        },
        1);
    lua_pushvalue(state, -1);
    lua_call(state, 0, 0);
    lua_setfield(state, -2, "randomseed");
    lua_pop(state, 1);
}

} // namespace

std::string textOf(Call& call, int index) {
    lua_State* state = call.state();
    index = lua_absindex(state, index);
    const int top = call.count();
    std::string text;
    if (showsAddress(state, index)) {
        const bool isNamed = luaL_getmetafield(state, index, "__name") == LUA_TSTRING;
        text = fmt::format("{}: #{}", isNamed ? call.text(-1) : luaL_typename(state, index),
                           call.vm().serialOf(state, index));
    } else {
        luaL_tolstring(state, index, nullptr);
        text = call.text(-1);
    }
    lua_settop(state, top);
    call.vm().count(static_cast<double>(text.size()) / 64);
    return text;
}

void makeRepeatable(Call& call) {
    replace(call, nullptr, "tostring", [](Call& own) {
        luaL_checkany(own.state(), 1);
        return own.give(textOf(own, 1));
    });
    replace(call, "table", "sort", mergeSort);
    replace(call, "string", "format", [format = builtIn(call, "string", "format")](Call& own) {
        prepareFormat(own);
        return format(own.state());
    });
    seedRandomNumbers(call);
}

} // namespace orrery::lua
