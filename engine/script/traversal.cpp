#include "engine/script/interpreter.h"
#include "engine/script/libraries.h"

#include <algorithm>

/// `next` and `pairs`, in an order that does not follow addresses. A table that is searched again and again without
/// gaining a key gets a *listing* of its keys in order, so that walking or emptying it takes linear time.
namespace orrery::lua {
namespace {

constexpr const char* listings = "orrery.listings"; // By table. They are weak, so that they keep no key alive.
constexpr lua_Integer firstInUse = 0;               // In a listing: every key before this position has been removed.
constexpr lua_Integer lastGiven = -1;               // In a listing: the position of the key that `next` gave last.
constexpr unsigned searchesBeforeListing = 8;

struct KeyOrder {
    int type = LUA_TNIL;
    long double number = 0; // Holds any integer or float exactly.
    std::string_view text;
    lua_Integer position = 0;

    bool operator<(const KeyOrder& other) const {
        if (type != other.type)
            return type < other.type;
        return type == LUA_TSTRING ? text < other.text : number < other.number;
    }
    double comparisonCost() const { return 1 + static_cast<double>(text.size()) / 128; }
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
    default: return {LUA_TTABLE, static_cast<long double>(call.vm().serialOf(state, lua_absindex(state, index)))};
    }
}

void countWalk(Call& call, int table) {
    call.vm().countUpkeep(static_cast<double>(slotsOf(call.state(), table)) / 4);
}

/// Returns what it cost.
double pushSortedKeys(Call& call, int table) {
    lua_State* state = call.state();
    luaL_checkstack(state, 8, "tables are nested too deeply");
    countWalk(call, table);
    std::vector<KeyOrder> keys;
    double cost = 0;
    lua_newtable(state);
    const int unordered = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, table) != 0;) {
        lua_copy(state, -2, -1);
        keys.push_back(orderOf(call, -1));
        cost += keys.back().comparisonCost();
        lua_rawseti(state, unordered, keys.back().position = std::ssize(keys));
    }
    if (!std::ranges::is_sorted(keys, std::less<>()))
        std::ranges::sort(keys, std::less<>());
    call.giveList(keys, [&](const KeyOrder& key) { lua_rawgeti(state, unordered, key.position); });
    lua_remove(state, unordered);
    return cost * (2 + static_cast<double>(std::bit_width(keys.size())) / 2);
}

/// Counts searches of the table at index 1, and pushes its listing if it has earned one. A listing may be collected at
/// any time, so whatever depends on its age is upkeep.
bool pushListing(Call& call, unsigned searches) {
    lua_State* state = call.state();
    TableNotes& notes = Vm::notesOn(lua_topointer(state, 1));
    const bool wasListed = notes.searches >= searchesBeforeListing;
    if (!wasListed && notes.searches + searches < searchesBeforeListing) {
        notes.searches += searches;
        return false;
    }
    lua_getfield(state, LUA_REGISTRYINDEX, listings);
    lua_pushvalue(state, 1);
    if (lua_rawget(state, -2) == LUA_TNIL || !wasListed) {
        lua_pop(state, 1);
        double cost = 0;
        call.vm().withoutSerials([&] { cost = pushSortedKeys(call, 1); });
        lua_pushvalue(state, 1);
        lua_pushvalue(state, -2);
        lua_rawset(state, -4);
        notes.searches = searchesBeforeListing;
        wasListed ? call.vm().countUpkeep(cost) : call.charge(cost);
    }
    lua_remove(state, -2);
    return true;
}

lua_Integer markIn(lua_State* state, int listing, lua_Integer mark) {
    const lua_Integer position = lua_rawgeti(state, listing, mark) == LUA_TNIL ? 1 : lua_tointeger(state, -1);
    lua_pop(state, 1);
    return position;
}

void setMark(lua_State* state, int listing, lua_Integer mark, lua_Integer position) {
    lua_pushinteger(state, position);
    lua_rawseti(state, listing, mark);
}

/// Moves the position on to a listed key that the table at index 1 still has, and pushes that with its value.
bool pushEntryFrom(lua_State* state, int list, lua_Integer& position) {
    for (; lua_rawgeti(state, list, position) != LUA_TNIL; ++position) {
        lua_pushvalue(state, -1);
        if (lua_rawget(state, 1) != LUA_TNIL)
            return true;
        lua_pop(state, 2);
        Vm::of(state).countUpkeep(2);
    }
    lua_pop(state, 1);
    return false;
}

/// Of the first key that comes after the one at index 2.
lua_Integer positionAfter(Call& call, int listing) {
    lua_State* state = call.state();
    const KeyOrder after = orderOf(call, 2);
    const auto orderAt = [&](lua_Integer position) {
        lua_rawgeti(state, listing, position);
        const KeyOrder key = orderOf(call, -1);
        lua_pop(state, 1);
        call.vm().countUpkeep(key.comparisonCost());
        return key;
    };
    const lua_Integer last = markIn(state, listing, lastGiven);
    if (const KeyOrder given = orderAt(last); !(given < after) && !(after < given))
        return last + 1;
    lua_Integer low = 1;
    for (auto high = static_cast<lua_Integer>(lua_rawlen(state, listing)) + 1; low < high;) {
        const lua_Integer middle = low + (high - low) / 2;
        if (after < orderAt(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

int nextInListing(Call& call, int listing) {
    lua_State* state = call.state();
    const bool isFirst = !call.has(2);
    lua_Integer position = isFirst ? markIn(state, listing, firstInUse) : positionAfter(call, listing);
    const bool isFound = pushEntryFrom(state, listing, position);
    if (isFirst)
        setMark(state, listing, firstInUse, position);
    setMark(state, listing, lastGiven, position);
    call.charge(4);
    return isFound ? 2 : call.give(nullptr);
}

int nextBySearch(Call& call) {
    lua_State* state = call.state();
    const KeyOrder after = orderOf(call, 2);
    std::optional<KeyOrder> best;
    double cost = 0;
    lua_pushnil(state); // The best key so far.
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        const KeyOrder key = orderOf(call, 4);
        cost += key.comparisonCost();
        if (after < key && (!best || key < *best)) {
            best = key;
            lua_copy(state, 4, 3);
        }
    }
    countWalk(call, 1);
    call.charge(cost);
    if (!best)
        return 1;
    lua_pushvalue(state, 3);
    lua_rawget(state, 1);
    return 2;
}

int orderedNext(Call& call) {
    luaL_checktype(call.state(), 1, LUA_TTABLE);
    lua_settop(call.state(), 2);
    return pushListing(call, 1) ? nextInListing(call, 3) : nextBySearch(call);
}

/// The keys that the table at index 1 has now, from the listing on top of the stack.
void pushKeysInUse(Call& call) {
    lua_State* state = call.state();
    const int listing = call.count();
    lua_newtable(state);
    lua_Integer count = 0;
    for (lua_Integer position = markIn(state, listing, firstInUse); pushEntryFrom(state, listing, position);
         ++position) {
        lua_pop(state, 1);
        lua_rawseti(state, -2, ++count);
        if (count == 1)
            setMark(state, listing, firstInUse, position);
    }
    call.charge(static_cast<double>(count));
}

/// Its upvalues are the ordered keys and the position of the last that it gave.
int nextOfPairs(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_Integer position = lua_tointeger(state, lua_upvalueindex(2)) + 1;
    const bool isFound = pushEntryFrom(state, lua_upvalueindex(1), position);
    lua_pushinteger(state, position);
    lua_replace(state, lua_upvalueindex(2));
    return isFound ? 2 : Call(state).give(nullptr);
}

int orderedPairs(Call& call) {
    lua_State* state = call.state();
    luaL_checkany(state, 1);
    if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(state, 1);
        lua_callk(state, 1, 3, 0, [](lua_State*, int /*status*/, lua_KContext) { return 3; });
        return 3;
    }
    luaL_checktype(state, 1, LUA_TTABLE);
    if (pushListing(call, searchesBeforeListing / 2))
        pushKeysInUse(call);
    else
        pushOrderedKeys(call, 1);
    call.push(0);
    lua_pushcclosure(state, nextOfPairs, 2);
    lua_pushvalue(state, 1);
    return 2 + call.give(nullptr);
}

} // namespace

void pushOrderedKeys(Call& call, int table) {
    call.charge(pushSortedKeys(call, lua_absindex(call.state(), table)));
}

void orderTraversal(Call& call) {
    lua_State* state = call.state();
    lua_newtable(state);
    lua_newtable(state);
    call.setField("__mode", "kv");
    lua_setmetatable(state, -2);
    lua_setfield(state, LUA_REGISTRYINDEX, listings);

    replace(call, nullptr, "pairs", orderedPairs);
    replace(call, nullptr, "next", orderedNext);
    replace(call, nullptr, "rawset", [set = builtIn(call, nullptr, "rawset")](Call& own) {
        const bool givesValue = own.has(3);
        const int results = set(own.state());
        if (givesValue)
            noteNewKey(own.state(), lua_topointer(own.state(), 1));
        return results;
    });
}

} // namespace orrery::lua
