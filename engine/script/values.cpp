#include "engine/script/values.h"

#include "engine/io/value_json.h"
#include "engine/script/libraries.h"

namespace orrery::lua {
namespace {

constexpr int deepestTable = 64;

Json jsonOf(Call& call, int index, int depth);

Json tableToJson(Call& call, int table, int depth) {
    lua_State* state = call.state();
    if (depth > deepestTable)
        call.raise("a table is nested more than {} deep, or contains itself", deepestTable);
    pushOrderedKeys(call, table);
    const auto count = static_cast<lua_Integer>(lua_rawlen(state, -1));
    Json json = Json::array();
    for (lua_Integer position = 1; position <= count; ++position) {
        const bool isNamed = lua_rawgeti(state, -1, position) == LUA_TSTRING;
        if (isNamed && position == 1)
            json = Json::object();
        if (isNamed != json.is_object() || (!isNamed && lua_tointeger(state, -1) != position))
            call.raise("a table must be either a list that counts from 1 or have only texts as keys");
        Json& slot = isNamed ? json[std::string(call.text(-1))] : json.emplace_back();
        lua_rawget(state, table);
        slot = jsonOf(call, lua_gettop(state), depth + 1);
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
    return json;
}

Json textToJson(Call& call, int index) {
    Json text = call.text(index);
    call.charge(static_cast<double>(call.text(index).size()) / 4);
    try {
        static_cast<void>(text.dump());
    } catch (const Json::exception&) {
        call.raise("a text is not UTF-8");
    }
    return text;
}

Json jsonOf(Call& call, int index, int depth) {
    lua_State* state = call.state();
    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return nullptr;
    case LUA_TBOOLEAN: return call.flag(index);
    case LUA_TSTRING: return textToJson(call, index);
    case LUA_TTABLE: return tableToJson(call, index, depth);
    case LUA_TNUMBER:
        return lua_isinteger(state, index) != 0 ? Json(call.integer(index)) : Json(lua_tonumber(state, index));
    default: break;
    }
    if (const Vec3* vector = call.as<Vec3>(index)) {
        if (!isFinite(*vector))
            call.raise("the vector is not finite");
        return {vector->x, vector->y, vector->z};
    }
    if (const Quat* rotation = call.as<Quat>(index))
        return {rotation->x, rotation->y, rotation->z, rotation->w};
    call.raise("a {} cannot be stored in a scene", luaL_typename(state, index));
}

} // namespace

void pushJson(Call& call, const Json& json) {
    luaL_checkstack(call.state(), 8, "a value is nested too deeply");
    call.charge(4);
    if (json.is_array()) {
        call.giveList(json, [&](const Json& item) { pushJson(call, item); });
    } else if (json.is_object()) {
        lua_newtable(call.state());
        for (const auto& [key, item] : json.items()) {
            call.push(key);
            pushJson(call, item);
            lua_rawset(call.state(), -3);
        }
    } else if (json.is_string()) {
        call.push(json.get_ref<const std::string&>());
    } else if (json.is_boolean()) {
        call.push(json.get<bool>());
    } else if (json.is_number_integer()) {
        call.push(json.get<std::int64_t>());
    } else if (json.is_number()) {
        call.push(json.get<double>());
    } else {
        call.push(nullptr);
    }
}

Json jsonAt(Call& call, int index) {
    return jsonOf(call, lua_absindex(call.state(), index), 0);
}

void pushValue(Call& call, const AttributeInfo& attribute, const Value& value) {
    if (attribute.isUnset(value))
        return call.push(nullptr);
    if (const auto* number = std::get_if<double>(&value))
        return call.push(*number);
    if (const auto* vector = std::get_if<Vec3>(&value))
        return call.push(*vector);
    if (const auto* rotation = std::get_if<Quat>(&value))
        return call.push(*rotation);
    const auto* text = std::get_if<std::string>(&value);
    call.charge(static_cast<double>(bulkBytes(value) + (text ? text->size() : 0)));
    pushJson(call, valueToJson(attribute, value));
}

Value valueAt(Call& call, int index, const AttributeInfo& attribute) {
    return call.must(valueFromJson(attribute, jsonAt(call, index)));
}

const AttributeInfo& attributeAt(Call& call, int index, Owner owner) {
    const std::string_view name = call.text(index);
    if (const AttributeInfo* attribute = findAttribute(owner, name))
        return *attribute;
    const std::string_view stem = name.substr(name.rfind('.') + 1).substr(0, 4);
    std::vector<std::string_view> similar;
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(owner) && attribute->name.find(stem) != std::string_view::npos &&
            similar.size() < 3)
            similar.push_back(attribute->name);
    call.raise("there is no attribute \"{}\" here{}", name,
               similar.empty() ? "" : fmt::format("; there is {}", fmt::join(similar, ", ")));
}

} // namespace orrery::lua
