#include "engine/script/libraries.h"

/// Takes away what reaches outside, and charges for the library functions that can run long without an instruction.
namespace orrery::lua {
namespace {

using Cost = double (*)(lua_State*);

double sizeOf(lua_State* state, int index) {
    return lua_type(state, index) == LUA_TSTRING ? static_cast<double>(lua_rawlen(state, index)) : 0;
}

double numberOr(lua_State* state, int index, double fallback) {
    return lua_isnumber(state, index) != 0 ? lua_tonumber(state, index) : fallback;
}

/// A `__len` could give one answer here and another to the library.
double lengthOfTable(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_argcheck(state, luaL_getmetafield(state, 1, "__len") == LUA_TNIL, 1, "a table with __len is not allowed here");
    return static_cast<double>(lua_rawlen(state, 1));
}

double rangeCost(double first, double last) {
    return std::max(last - first + 1, 0.0);
}

/// The matcher backtracks: each repetition can end anywhere after the one before it, and each `?` doubles the ways.
double worstMatch(lua_State* state, bool isPlain, bool canAnchor = true) {
    std::size_t size = 0;
    const char* start = luaL_checklstring(state, 2, &size);
    const std::string_view pattern(start, size);
    const double length = sizeOf(state, 1) + 1;
    double ways = pattern.starts_with('^') && canAnchor && !isPlain ? 1 : length;
    double repetitions = 1;
    bool isInSet = false;
    for (std::size_t at = 0; at < size && !isPlain; ++at) {
        const bool scans = !isInSet && pattern[at] == '%' && at + 1 < size &&
                           (pattern[at + 1] == 'b' || (pattern[at + 1] >= '1' && pattern[at + 1] <= '9'));
        if (scans)
            ways *= length;
        if (pattern[at] == '%')
            at += scans && pattern[at + 1] == 'b' ? 3 : 1;
        else if (pattern[at] == '[' || pattern[at] == ']')
            isInSet = pattern[at] == '[';
        else if (!isInSet && pattern[at] == '?')
            ways *= 2;
        else if (!isInSet && std::string_view("*+-").find(pattern[at]) != std::string_view::npos)
            ways *= (length + repetitions) / repetitions, ++repetitions;
    }
    constexpr double stepsPerInstruction = 256;
    return ways * static_cast<double>(size + 1) / stepsPerInstruction;
}

double patternCost(lua_State* state) {
    return worstMatch(state, false) + sizeOf(state, 3);
}

double textCost(lua_State* state) {
    return sizeOf(state, 1) / 4;
}

void chargeFor(Call& call, const char* library, const char* name, Cost cost) {
    replace(call, library, name, [function = builtIn(call, library, name), cost](Call& own) {
        own.charge(cost(own.state()));
        return function(own.state());
    });
}

void chargeForTexts(Call& call) {
    for (const char* name : {"match", "gsub"})
        chargeFor(call, "string", name, patternCost);
    chargeFor(call, "string", "gmatch", [](lua_State* state) { return worstMatch(state, false, false); });
    chargeFor(call, "string", "find", [](lua_State* state) { return worstMatch(state, lua_toboolean(state, 4) != 0); });
    chargeFor(call, "string", "rep", [](lua_State* state) { return std::max(numberOr(state, 2, 0), 0.0) / 4; });
    for (const char* name : {"pack", "packsize", "unpack"})
        chargeFor(call, "string", name, textCost);
    chargeFor(call, "string", "byte", [](lua_State* state) { return lua_gettop(state) > 2 ? textCost(state) : 0; });
    for (const char* name : {"len", "offset", "codepoint"})
        chargeFor(call, "utf8", name, [](lua_State* state) { return sizeOf(state, 1) / 32; });
    chargeFor(call, nullptr, "tonumber", textCost);
}

void chargeForTables(Call& call) {
    chargeFor(call, "table", "insert", [](lua_State* state) {
        const double length = lengthOfTable(state);
        return lua_gettop(state) > 2 ? rangeCost(numberOr(state, 2, 1), length) : 0;
    });
    chargeFor(call, "table", "remove", [](lua_State* state) {
        const double length = lengthOfTable(state);
        return rangeCost(numberOr(state, 2, length), length);
    });
    chargeFor(call, "table", "move",
              [](lua_State* state) { return rangeCost(numberOr(state, 2, 0), numberOr(state, 3, 0)); });
    chargeFor(call, "table", "concat", [](lua_State* state) {
        return rangeCost(numberOr(state, 3, 1), numberOr(state, 4, lengthOfTable(state)));
    });
    chargeFor(call, "table", "unpack", [](lua_State* state) {
        return rangeCost(numberOr(state, 2, 1), numberOr(state, 3, lengthOfTable(state)));
    });
}

} // namespace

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
                own.raise("a node's script cannot use {}: when garbage is collected differs from run to run", event);
            lua_pop(own.state(), 1);
        }
        return set(own.state());
    });
    chargeForTexts(call);
    chargeForTables(call);
}

} // namespace orrery::lua
