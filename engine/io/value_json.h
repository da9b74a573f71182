#pragma once

#include "engine/io/json/json.h"
#include "engine/scene/attribute.h"

namespace orrery {

/// Whether the name is the first part of dotted attributes, and so stands for a nested object.
bool isAttributeGroup(Owner owner, const std::string& name);

/// Validated. An error says what the attribute accepts and what it got.
Result<Value> valueFromJson(const AttributeInfo& attribute, const Json& json);
OrderedJson valueToJson(const AttributeInfo& attribute, const Value& value);

OrderedJson toJson(const Vec3& vector);
OrderedJson toJson(const Quat& rotation);

std::optional<std::int64_t> wholeNumber(const Json& json);
/// A number, or a list of up to four, with how many there were.
std::optional<std::pair<Vec4, int>> numbersFromJson(const Json& json);
OrderedJson numbersToJson(const Vec4& numbers, int count);

/// A bulk value as the base64 of its little-endian bytes.
std::string packBulk(const Value& value);
Result<Value> unpackBulk(const AttributeInfo& attribute, const std::string& base64);
std::size_t bulkBytes(const Value& value);

} // namespace orrery
