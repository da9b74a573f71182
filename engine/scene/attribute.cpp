#include "engine/scene/attribute.h"

#include "engine/core/text.h"

#include <algorithm>

namespace orrery {
namespace {

bool isWithin(const Range& range, const Value& value) {
    const Vec4 components = componentsOf(value);
    for (int i = 0; i < componentCount(value); ++i)
        if (!(components[i] >= range.min && components[i] <= range.max))
            return false;
    return true;
}

template <class Array>
bool isWithin(const Range& range, const Array& array) {
    return std::ranges::all_of(array, [&](const auto& item) {
        using Item = Array::Item;
        return all(lessThanEqual(abs(item), Item(static_cast<float>(range.max))));
    });
}

bool fillsRows(const AttributeInfo& attribute, const Integers& numbers) {
    return numbers.size() % attribute.columns == 0 &&
           std::ranges::all_of(numbers, [&](std::int64_t number) { return isWithin(attribute.range, Value(number)); });
}

std::string describe(const Range& range) {
    const bool hasMin = range.min > Range{}.min;
    const bool hasMax = range.max < Range{}.max;
    if (hasMin && hasMax)
        return fmt::format(" from {} to {}", formatNumber(range.min, 9), formatNumber(range.max, 9));
    return hasMin ? fmt::format(" of at least {}", formatNumber(range.min, 9)) : "";
}

/// A quaternion that is already of unit length keeps its bits, so that saving and loading changes nothing.
std::optional<Value> unitQuaternion(const Quat& rotation) {
    const double size = length(rotation);
    if (!(size > 1e-9 && size < infinity))
        return std::nullopt;
    return std::abs(size - 1) < 1e-14 ? rotation : rotation / size;
}

std::optional<Value> storedForm(const AttributeInfo& attribute, const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value); integer && attribute.type == ValueType::Number)
        return storedForm(attribute, static_cast<double>(*integer));
    if (const auto* rotation = std::get_if<Quat>(&value); rotation && attribute.type == ValueType::Rotation)
        return unitQuaternion(*rotation);
    if (value.index() != attribute.fallback.index())
        return std::nullopt;

    bool valid = true;
    if (attribute.type == ValueType::Choice)
        valid = isWithin({0, static_cast<double>(attribute.choices.size()) - 1}, value);
    else if (const auto* points = std::get_if<Points>(&value))
        valid = isWithin(attribute.range, *points);
    else if (const auto* uvs = std::get_if<TexCoords>(&value))
        valid = isWithin(attribute.range, *uvs);
    else if (const auto* quads = std::get_if<Quads>(&value))
        valid = isWithin(attribute.range, *quads);
    else if (const auto* list = std::get_if<Numbers>(&value))
        valid = std::ranges::all_of(*list, [&](double number) { return isWithin(attribute.range, Value(number)); });
    else if (const auto* numbers = std::get_if<Integers>(&value))
        valid = fillsRows(attribute, *numbers);
    else
        valid = isWithin(attribute.range, value) && (attribute.columns != 2 || componentsOf(value).z == 0);
    return valid ? std::optional(value) : std::nullopt;
}

} // namespace

Result<Value> AttributeInfo::validate(const Value& value) const {
    if (isUnset(value))
        return value;
    if (auto stored = storedForm(*this, value))
        return *std::move(stored);
    const bool isOnlyTooLarge = value.index() == fallback.index() && range.max == Range{}.max &&
                                largest(abs(Vec3(componentsOf(value)))) > range.max;
    return fail("{} must be {}{}", name, accepted(), isOnlyTooLarge ? ", no larger than 1e12" : "");
}

std::string AttributeInfo::accepted() const {
    switch (type) {
    case ValueType::Flag: return "true or false";
    case ValueType::Integer: return "a whole number" + describe(range);
    case ValueType::Number: return "a number" + describe(range);
    case ValueType::Vector:
    case ValueType::Color: return (columns == 2 ? "two numbers" : "three numbers") + describe(range);
    case ValueType::Rotation: return "three angles, or a quaternion [x, y, z, w] that is not zero";
    case ValueType::Choice: return fmt::format("one of {}", fmt::join(choices, ", "));
    case ValueType::Text: return "text";
    case ValueType::Json: return "any JSON value";
    case ValueType::TextList: return "a list of texts, each of one line";
    case ValueType::MaterialReference: return "the ID of a material";
    case ValueType::NodeReference: return "the ID of a node";
    case ValueType::NodePath: return "a list of node IDs";
    case ValueType::IntegerRows: return fmt::format("a list of {} whole numbers each{}", columns, describe(range));
    case ValueType::NumberList: return "a list of numbers" + describe(range);
    case ValueType::PointList: return "a list of finite [x, y, z]";
    case ValueType::TexCoordList: return "a list of finite [u, v]";
    case ValueType::QuadList: return "a list of four finite numbers each";
    case ValueType::TriangleList: return "a list of three vertex numbers each";
    case ValueType::Image: return "a PNG or JPEG image in base64";
    }
    return {};
}

std::string AttributeInfo::format(const Value& value) const {
    if (isUnset(value))
        return std::string(inherited);
    switch (type) {
    case ValueType::Flag: return std::get<bool>(value) ? "true" : "false";
    case ValueType::Integer: return std::to_string(std::get<std::int64_t>(value));
    case ValueType::Number: return value == Value(infinity) ? "never" : formatNumber(std::get<double>(value));
    case ValueType::Vector:
    case ValueType::Color: {
        const Vec3& vector = std::get<Vec3>(value);
        return columns == 2 ? formatNumber(vector.x) + ", " + formatNumber(vector.y) : formatVector(vector);
    }
    case ValueType::Rotation:
        return formatVector(componentCount(value) == 3 ? std::get<Vec3>(value) : eulerFromQuat(std::get<Quat>(value)));
    case ValueType::Choice: return std::string(choices[static_cast<std::size_t>(std::get<std::int64_t>(value))]);
    case ValueType::Text:
    case ValueType::Json: return std::get<std::string>(value);
    case ValueType::TextList: return fmt::to_string(fmt::join(splitLines(std::get<std::string>(value)), ", "));
    case ValueType::MaterialReference:
    case ValueType::NodeReference: return value == fallback ? "none" : std::to_string(std::get<std::int64_t>(value));
    case ValueType::NodePath:
        return value == fallback ? "none" : fmt::to_string(fmt::join(std::get<Integers>(value), ", "));
    case ValueType::IntegerRows: return formatCount(std::get<Integers>(value).size() / columns, "entry", "entries");
    case ValueType::NumberList: return formatCount(std::get<Numbers>(value).size(), "entry", "entries");
    case ValueType::PointList: return formatCount(std::get<Points>(value).size(), "entry", "entries");
    case ValueType::TexCoordList: return formatCount(std::get<TexCoords>(value).size(), "entry", "entries");
    case ValueType::QuadList: return formatCount(std::get<Quads>(value).size(), "entry", "entries");
    case ValueType::TriangleList: return formatCount(std::get<Triangles>(value).size(), "entry", "entries");
    case ValueType::Image:
        return value == fallback ? "none" : formatCount(std::get<Bytes>(value).size(), "byte", "bytes");
    }
    return {};
}

std::string AttributeInfo::formatWithUnit(const Value& value) const {
    return unit.empty() || value == Value(infinity) || isUnset(value) ? format(value)
                                                                      : fmt::format("{} {}", format(value), unit);
}

const AttributeInfo* findAttribute(Owner owner, std::string_view name) {
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->name == name && attribute->owners.contains(owner))
            return attribute;
    return nullptr;
}

void AttributeSet::set(const AttributeInfo& attribute, Value value) {
    const auto place =
        std::ranges::lower_bound(entries_, attribute.row, {}, [](const Entry& entry) { return entry.attribute->row; });
    const bool isPresent = place != entries_.end() && place->attribute == &attribute;
    if (value == attribute.fallback) {
        if (isPresent)
            entries_.erase(place);
    } else if (isPresent) {
        place->value = std::move(value);
    } else {
        entries_.insert(place, {&attribute, std::move(value)});
    }
}

} // namespace orrery
