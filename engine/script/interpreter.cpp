#include "engine/script/interpreter.h"

#include "engine/core/portable_power.h"
#include "engine/script/libraries.h"

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, misc-use-internal-linkage)
// Lua's internal functions. Their types are part of their symbols, so one that changes fails to link.
struct CallInfo;
union StackValue;
struct Table;
struct TString;
struct TValue;
enum TMS : unsigned { TM_INDEX = 0, TM_NEWINDEX = 1, TM_MODE = 3, TM_CALL = 23 }; // NOLINT(performance-enum-size)

std::size_t luaO_str2num(const char* text, TValue* number);
const TValue* luaT_gettm(Table* metatable, TMS event, TString* name);
const TValue* luaT_gettmbyobj(lua_State* state, const TValue* value, TMS event);
void luaT_getvarargs(lua_State* state, CallInfo* frame, StackValue* where, int wanted);
void luaD_poscall(lua_State* state, CallInfo* frame, int results);
void luaH_finishset(lua_State* state, Table* table, const TValue* key, const TValue* slot, TValue* value);
unsigned luaH_realasize(const Table* table);

namespace orrery::lua {
namespace {

constexpr double valuesPerInstruction = 4;
constexpr std::size_t bytesComparedPerInstruction = 128;

/// The script is stopped at its next check, since an error cannot be raised from everywhere.
void count(double instructions) {
    if (Vm* vm = Vm::running())
        vm->count(instructions);
}

[[gnu::format(printf, 3, 0)]] int countedFormat(char* text, std::size_t room, const char* form, std::va_list values) {
    const int size = std::vsnprintf(text, room, form, values);
    count(std::string_view(form).ends_with('d') ? 1 : 4 + size / 2.0);
    return size;
}

} // namespace

std::size_t slotsOf(lua_State* state, int table) {
    constexpr std::size_t hashSizeOffset = sizeof(void*) + 3; // Vm checks it when it starts.
    const void* address = lua_topointer(state, table);
    return luaH_realasize(static_cast<const Table*>(address)) +
           (std::size_t{1} << static_cast<const unsigned char*>(address)[hashSizeOffset]);
}

void noteNewKey(lua_State* state, const void* table) {
    TableNotes& notes = Vm::notesOn(table);
    notes.searches = 0;
    if (!notes.mustNotBeWeak)
        return;
    Vm& vm = Vm::of(state);
    if (luaT_gettm(static_cast<Table*>(const_cast<void*>(table)), TM_MODE,
                   static_cast<TString*>(const_cast<void*>(vm.modeName()))))
        vm.stop(state, refusalOf("__mode"));
}

extern "C" {

/// For `^`, also on texts and on constants, which the compiler works out.
double __wrap_pow(double base, double exponent) {
    count(4);
    return portable::pow(base, exponent);
}

/// It takes a step for each bit of the quotient.
double __wrap_fmod(double dividend, double divisor) {
    if (std::abs(dividend) > 0x1p32 * std::abs(divisor) && std::isfinite(dividend) && divisor != 0)
        count((std::logb(dividend) - std::logb(divisor)) / 4);
    return std::fmod(dividend, divisor);
}

/// For `==` on long texts, and for looking one up. Less than a stretch is free, which covers the short texts that Lua
/// compares or not as it has collected garbage.
int __wrap_memcmp(const char* a, const char* b, std::size_t size) {
    std::size_t same = 0;
    while (size - same > bytesComparedPerInstruction &&
           std::memcmp(a + same, b + same, bytesComparedPerInstruction) == 0) {
        same += bytesComparedPerInstruction;
        count(1);
    }
    return std::memcmp(a + same, b + same, size - same);
}

/// For `<` on texts, up to each zero byte.
int __wrap_strcoll(const char* a, const char* b) {
    for (; strnlen(a, bytesComparedPerInstruction) == bytesComparedPerInstruction &&
           std::strncmp(a, b, bytesComparedPerInstruction) == 0;
         a += bytesComparedPerInstruction, b += bytesComparedPerInstruction)
        count(2);
    count(0.5);
    return std::strcmp(a, b);
}

/// Wherever a number becomes a text.
[[gnu::format(printf, 3, 4)]] int __wrap_snprintf(char* text, std::size_t room, const char* form, ...) {
    std::va_list values;
    va_start(values, form);
    const int size = countedFormat(text, room, form, values);
    va_end(values);
    return size;
}

/// The same, as a fortified build of Lua calls it.
[[gnu::format(printf, 5, 6)]] int __wrap___snprintf_chk(char* text, std::size_t room, int /*level*/,
                                                        std::size_t capacity, const char* form, ...) {
    std::va_list values;
    va_start(values, form);
    const int size = countedFormat(text, std::min(room, capacity), form, values);
    va_end(values);
    return size;
}

/// Each loop of the table library reads an item with it.
int __wrap_lua_geti(lua_State* state, int table, lua_Integer position) {
    Vm::of(state).chargeInLoop(state, 0.5);
    return lua_geti(state, table, position);
}

/// An error about an argument searches the libraries for the function's name.
int __wrap_lua_next(lua_State* state, int table) {
    Vm::of(state).countUpkeep(2);
    return lua_next(state, table);
}

/// Lua makes the seed of its hashes from the clock and from addresses.
unsigned __wrap__Z9luaS_hashPKcmj(const char* /*bytes*/, std::size_t /*size*/, unsigned /*seed*/) {
    return 0;
}

/// Wherever a text is taken for a number.
std::size_t __wrap__Z12luaO_str2numPKcP6TValue(const char* text, TValue* number) {
    count(static_cast<double>(std::strlen(text)) / 4);
    return luaO_str2num(text, number);
}

/// For each link in a chain of `__index` or `__newindex` tables.
const TValue* __wrap__Z10luaT_gettmP5Table3TMSP7TString(Table* metatable, TMS event, TString* name) {
    if (event == TM_INDEX || event == TM_NEWINDEX)
        count(0.5);
    return luaT_gettm(metatable, event, name);
}

/// Each link in a chain of `__call` values moves all the arguments, and the chain can be a ring.
const TValue* __wrap__Z15luaT_gettmbyobjP9lua_StatePK6TValue3TMS(lua_State* state, const TValue* value, TMS event) {
    if (event == TM_CALL)
        Vm::of(state).chargeInLoop(state, lua_gettop(state) / valuesPerInstruction);
    else if (event == TM_INDEX || event == TM_NEWINDEX)
        count(0.5);
    return luaT_gettmbyobj(state, value, event);
}

/// For `...`.
void __wrap__Z15luaT_getvarargsP9lua_StateP8CallInfoP10StackValuei(lua_State* state, CallInfo* frame, StackValue* where,
                                                                   int wanted) {
    luaT_getvarargs(state, frame, where, wanted);
    count((wanted < 0 ? lua_gettop(state) : wanted) / valuesPerInstruction);
}

/// For `return`.
void __wrap__Z12luaD_poscallP9lua_StateP8CallInfoi(lua_State* state, CallInfo* frame, int results) {
    if (results > 1)
        count(results / valuesPerInstruction);
    luaD_poscall(state, frame, results);
}

/// For an assignment to a key that the table lacks.
void __wrap__Z14luaH_finishsetP9lua_StateP5TablePK6TValueS5_PS3_(lua_State* state, Table* table, const TValue* key,
                                                                 const TValue* slot, TValue* value) {
    luaH_finishset(state, table, key, slot, value);
    noteNewKey(state, table);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, misc-use-internal-linkage)

} // namespace orrery::lua
