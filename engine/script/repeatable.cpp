#include "engine/script/libraries.h"

#include <algorithm>
#include <numeric>

/// Replaces the parts of Lua's library whose results follow addresses or the clock.
namespace orrery::lua {
namespace {

struct KeyOrder {
    int type = LUA_TNIL;
    long double number = 0; // Holds any integer or float exactly.
    std::string_view text;
    lua_Integer position = 0;

    bool operator<(const KeyOrder& other) const {
        return std::tie(type, number, text) < std::tie(other.type, other.number, other.text);
    }
};

KeyOrder orderOf(Call& call, int index) {
    lua_State* state = call.state();
    switch (const int type = lua_type(state, index)) {
    case LUA_TBOOLEAN: return {type, static_cast<long double>(lua_toboolean(state, index))};
    case LUA_TSTRING: return {type, 0, call.text(index)};
    case LUA_TNUMBER:
        return {type, lua_isinteger(state, index) != 0 ? static_cast<long double>(lua_tointeger(state, index))
                                                       : static_cast<long double>(lua_tonumber(state, index))};
    case LUA_TNIL: return {};
    default: return {LUA_TTABLE, static_cast<long double>(call.vm().serialOf(state, index))};
    }
}

double costOf(const KeyOrder& key) {
    return 4 + static_cast<double>(key.text.size()) / 16;
}

/// Its upvalues are the ordered keys and how many of them it has given out.
int nextOrdered(lua_State* state) {
    lua_Integer position = lua_tointeger(state, lua_upvalueindex(2));
    luaL_checktype(state, 1, LUA_TTABLE);
    for (lua_settop(state, 1); lua_rawgeti(state, lua_upvalueindex(1), ++position) != LUA_TNIL; lua_settop(state, 1)) {
        lua_pushvalue(state, -1);
        if (lua_rawget(state, 1) == LUA_TNIL)
            continue;
        lua_pushinteger(state, position);
        lua_replace(state, lua_upvalueindex(2));
        return 2;
    }
    return 1;
}

int orderedPairs(Call& call) {
    lua_State* state = call.state();
    luaL_checkany(state, 1);
    if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(state, 1);
        lua_call(state, 1, 3);
        return 3;
    }
    luaL_checktype(state, 1, LUA_TTABLE);
    pushOrderedKeys(call, 1);
    call.push(0);
    lua_pushcclosure(state, nextOrdered, 2);
    lua_pushvalue(state, 1);
    return 2 + call.give(nullptr);
}

int orderedNext(Call& call) {
    lua_State* state = call.state();
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    const KeyOrder after = orderOf(call, 2);
    std::optional<KeyOrder> best;
    double cost = 0;
    lua_pushnil(state); // The best key so far.
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        const KeyOrder key = orderOf(call, 4);
        cost += costOf(key);
        if (after < key && (!best || key < *best)) {
            best = key;
            lua_copy(state, 4, 3);
        }
    }
    call.charge(cost);
    if (!best)
        return 1;
    lua_pushvalue(state, 3);
    lua_rawget(state, 1);
    return 2;
}

/// Lua's own takes some pivots from the clock. This one is stable, and survives an order that contradicts itself.
int mergeSort(Call& call) {
    lua_State* state = call.state();
    luaL_checktype(state, 1, LUA_TTABLE);
    if (call.has(2))
        luaL_checktype(state, 2, LUA_TFUNCTION);
    lua_settop(state, 2);
    const lua_Integer count = std::max<lua_Integer>(luaL_len(state, 1), 0);
    call.charge(4 * static_cast<double>(count));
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
        call.charge(4 + (lua_type(state, -1) == LUA_TSTRING ? static_cast<double>(lua_rawlen(state, -1)) / 16 : 0));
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

void replaceFormat(Call& call) {
    replace(call, "string", "format", [format = builtIn(call, "string", "format")](Call& own) {
        const std::string_view pattern = luaL_checkstring(own.state(), 1);
        own.charge(static_cast<double>(pattern.size()) / 16);
        for (std::size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
            at = std::min(pattern.find_first_not_of("-+ #0123456789.", at + 1), pattern.size() - 1);
            if (pattern[at] == 'p')
                own.raise("%p gives an address, which differs from run to run");
        }
        for (int index = 2; index <= own.count(); ++index) {
            if (showsAddress(own.state(), index)) {
                own.push(textOf(own, index));
                lua_replace(own.state(), index);
            }
        }
        return format(own.state());
    });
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
    if (showsAddress(state, index))
        return fmt::format("{}: #{}", luaL_typename(state, index), call.vm().serialOf(state, index));
    luaL_tolstring(state, index, nullptr);
    std::string text(call.text(-1));
    lua_pop(state, 1);
    return text;
}

void pushOrderedKeys(Call& call, int table) {
    lua_State* state = call.state();
    table = lua_absindex(state, table);
    luaL_checkstack(state, 8, "tables are nested too deeply");
    std::vector<KeyOrder> keys;
    double cost = 0;
    lua_newtable(state);
    const int unordered = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, table) != 0;) {
        lua_copy(state, -2, -1);
        keys.push_back(orderOf(call, lua_gettop(state)));
        cost += costOf(keys.back());
        lua_rawseti(state, unordered, keys.back().position = std::ssize(keys));
    }
    call.charge(4 * cost);
    std::ranges::sort(keys, std::less<>());
    call.giveList(keys, [&](const KeyOrder& key) { lua_rawgeti(state, unordered, key.position); });
    lua_remove(state, unordered);
}

void makeRepeatable(Call& call) {
    replace(call, nullptr, "pairs", orderedPairs);
    replace(call, nullptr, "next", orderedNext);
    replace(call, nullptr, "tostring", [](Call& own) {
        luaL_checkany(own.state(), 1);
        return own.give(textOf(own, 1));
    });
    replace(call, "table", "sort", mergeSort);
    replaceFormat(call);
    seedRandomNumbers(call);
}

} // namespace orrery::lua
