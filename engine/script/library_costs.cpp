#include "engine/script/libraries.h"

#include <algorithm>

/// Charges for the library functions whose work is neither instructions, nor new texts, nor seen by a tap.
namespace orrery::lua {
namespace {

constexpr double bytesConvertedPerInstruction = 4;

double sizeOf(lua_State* state, int index) {
    return lua_type(state, index) == LUA_TSTRING ? static_cast<double>(lua_rawlen(state, index)) : 0;
}

double numberOr(lua_State* state, int index, double fallback) {
    return lua_isnumber(state, index) != 0 ? lua_tonumber(state, index) : fallback;
}

/// In the text at index 1, where a negative one counts from the end.
double positionAt(lua_State* state, int index, double fallback) {
    const double position = numberOr(state, index, fallback);
    const double size = sizeOf(state, 1);
    return std::isnan(position) ? 0 : std::clamp(position < 0 ? size + position + 1 : position, 0.0, size + 1);
}

double bytesUpTo(lua_State* state, double fallback) {
    return std::max(positionAt(state, 3, fallback) - positionAt(state, 2, 1), 0.0);
}

/// The bytes that a call will go through follow from its arguments.
void chargeBefore(Call& call, const char* library, const char* name, double (*bytes)(lua_State*)) {
    replace(call, library, name, [function = builtIn(call, library, name), bytes](Call& own) {
        own.charge(bytes(own.state()) / bytesConvertedPerInstruction);
        return function(own.state());
    });
}

/// Of a function that goes through a text from a position, and gives first where it has got to, or nothing.
int chargeForDistance(lua_State* state, lua_CFunction function, double from, double limit) {
    const int results = function(state);
    const double reached = results > 0 ? numberOr(state, -results, limit) : limit;
    Call(state).charge(std::abs(reached - from) / bytesConvertedPerInstruction);
    return results;
}

/// Its upvalue is Lua's own iterator.
int nextCode(lua_State* state) {
    return chargeForDistance(state, lua_tocfunction(state, lua_upvalueindex(1)), positionAt(state, 2, 0),
                             sizeOf(state, 1));
}

void meterUtf8(Call& call) {
    chargeBefore(call, "utf8", "len", [](lua_State* state) { return bytesUpTo(state, -1); });
    chargeBefore(call, "utf8", "codepoint", [](lua_State* state) { return bytesUpTo(state, numberOr(state, 2, 1)); });
    replace(call, "utf8", "offset", [offset = builtIn(call, "utf8", "offset")](Call& own) {
        lua_State* state = own.state();
        const bool goesBack = numberOr(state, 2, 0) < 0;
        const double end = sizeOf(state, 1) + 1;
        return chargeForDistance(state, offset, positionAt(state, 3, goesBack ? end : 1), goesBack ? 0 : end);
    });
    replace(call, "utf8", "codes", [codes = builtIn(call, "utf8", "codes")](Call& own) {
        const int results = codes(own.state());
        lua_pushvalue(own.state(), -results);
        lua_pushcclosure(own.state(), nextCode, 1);
        lua_replace(own.state(), -results - 1);
        return results;
    });
}

} // namespace

void meterLibraries(Call& call) {
    chargeBefore(call, "string", "rep", [](lua_State* state) { return std::max(0.0, numberOr(state, 2, 0)); });
    chargeBefore(call, "string", "byte", [](lua_State* state) { return bytesUpTo(state, numberOr(state, 2, 1)); });
    for (const char* name : {"pack", "packsize", "unpack"})
        chargeBefore(call, "string", name, [](lua_State* state) { return 4 * sizeOf(state, 1); });
    chargeBefore(call, nullptr, "tonumber",
                 [](lua_State* state) { return lua_isnoneornil(state, 2) ? 0 : sizeOf(state, 1); });
    meterUtf8(call);
}

} // namespace orrery::lua
