#pragma once

#include "engine/io/json/json.h"
#include "engine/scene/attribute.h"
#include "engine/script/call.h"

/// Between Lua's values and those of a scene.
namespace orrery::lua {

/// An array becomes a table that counts from 1, and null becomes nil.
void pushJson(Call& call, const Json& json);
/// A Vector3 or Quaternion becomes a list of numbers, and an empty table an empty list.
Json jsonAt(Call& call, int index);

/// A vector or colour is a Vector3, a rotation a Vector3 of angles or a Quaternion, a choice its name, and the rest
/// as in the file.
void pushValue(Call& call, const AttributeInfo& attribute, const Value& value);
/// Validated. It takes what `pushValue` gives, lists of numbers for vectors, and nil for the default.
Value valueAt(Call& call, int index, const AttributeInfo& attribute);
/// The attribute that the argument names. The error for a misspelt one suggests another.
const AttributeInfo& attributeAt(Call& call, int index, Owner owner);

} // namespace orrery::lua
