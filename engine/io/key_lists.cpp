#include "engine/io/key_lists.h"

#include "engine/io/value_json.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

struct TangentField {
    std::string_view name;
    std::string_view packedName;
    std::optional<Vec4> Key::* member;
};

constexpr std::array<TangentField, 2> tangentFields{
    {{"in_tangent", "in_tangents", &Key::inTangent}, {"out_tangent", "out_tangents", &Key::outTangent}}};
constexpr std::array<std::string_view, 5> packedNames{"times", "values", "ease", "in_tangents", "out_tangents"};

Status readEase(JsonView name, Ease& ease) {
    if (name.isNull())
        return {};
    return Ease::named(name.isText() ? name.text() : excerpt(name.toJson())).map([&](Ease named) { ease = named; });
}

Status readKey(JsonView entry, const AttributeInfo& attribute, UnknownKeys& unknown, Key& key) {
    if (!entry.isObject())
        return wrongValue("a key", "an object with a time and a value", entry);
    JsonView time;
    JsonView given;
    JsonView ease;
    std::array<JsonView, tangentFields.size()> slopes;
    Json rest;
    for (const auto& [text, value] : entry.members()) {
        const std::string_view name = text;
        if (name == "time")
            time = value;
        else if (name == "value")
            given = value;
        else if (name == "ease")
            ease = value;
        else if (name == tangentFields[0].name || name == tangentFields[1].name)
            slopes[name == tangentFields[0].name ? 0 : 1] = value;
        else
            rest[text] = value.toJson();
    }

    if (!time.isNumber())
        return wrongValue("time", "a number", time);
    key.time = time.number();
    if (given.isNull())
        return wrongValue("value", attribute.accepted(), given);
    auto value = valueFromJson(attribute, ScratchJson{given.toJson()}.json);
    ORRERY_TRY(value);
    key.value = *std::move(value);
    ORRERY_TRY(readEase(ease, key.ease));
    for (std::size_t side = 0; side < slopes.size(); ++side) {
        if (slopes[side].isNull())
            continue;
        const auto numbers = numbersFromJson(ScratchJson{slopes[side].toJson()}.json);
        if (!numbers || numbers->second != componentCount(key.value))
            return wrongValue(tangentFields[side].name, "as many numbers as the value", slopes[side]);
        key.*tangentFields[side].member = numbers->first;
    }
    key.unknown = unknown.keep(rest, "a key");
    return {};
}

/// Lets a field of packed keys be stored as an attribute's list of numbers is.
AttributeInfo packedField(std::string_view name) {
    return {.name = name, .owners = {}, .type = ValueType::NumberList, .fallback = Numbers()};
}

Result<Numbers> readField(JsonView packed, std::string_view name, BlockReader& blocks) {
    return blocks.valueOf(packedField(name), packed[name]).map([](const Value& list) {
        return std::get<Numbers>(list);
    });
}

Vec4 rowOf(const Numbers& numbers, std::size_t row, std::size_t width) {
    Vec4 components(0);
    for (std::size_t column = 0; column < width; ++column)
        components[static_cast<int>(column)] = numbers[row * width + column];
    return components;
}

Value valueOfWidth(const Vec4& components, std::size_t width) {
    if (width == 1)
        return components.x;
    return width == 3 ? Value(Vec3(components)) : Value(quatFromComponents(components));
}

Result<std::vector<Key>> unpackKeys(JsonView packed, BlockReader& blocks) {
    const auto times = readField(packed, "times", blocks);
    ORRERY_TRY(times);
    const auto values = readField(packed, "values", blocks);
    ORRERY_TRY(values);
    const std::size_t width = values->size() / std::max<std::size_t>(times->size(), 1);
    if ((width != 1 && width != 3 && width != 4) || width * times->size() != values->size())
        return fail("there are {} times and {} numbers in values; each time needs 1, 3 or 4", times->size(),
                    values->size());
    Ease ease;
    ORRERY_TRY(readEase(packed["ease"], ease));

    std::vector<Key> keys;
    keys.reserve(times->size());
    for (const double time : *times)
        keys.push_back({.time = time, .value = valueOfWidth(rowOf(*values, keys.size(), width), width), .ease = ease});
    for (const TangentField& field : tangentFields) {
        const auto slopes = readField(packed, field.packedName, blocks);
        ORRERY_TRY(slopes);
        if (slopes->empty())
            continue;
        if (slopes->size() != values->size())
            return fail("{} has {} numbers, but values has {}", field.packedName, slopes->size(), values->size());
        for (std::size_t index = 0; index < keys.size(); ++index)
            keys[index].*field.member = rowOf(*slopes, index, width);
    }
    return keys;
}

bool canBePacked(const KeyList& keys) {
    const Key& first = keys.front();
    return (componentCount(first.value) > 1 || std::holds_alternative<double>(first.value)) &&
           std::ranges::all_of(keys, [&](const Key& key) {
               return key.value.index() == first.value.index() && key.ease == first.ease && key.unknown.empty() &&
                      key.inTangent.has_value() == first.inTangent.has_value() &&
                      key.outTangent.has_value() == first.outTangent.has_value();
           });
}

} // namespace

Result<std::vector<Key>> readKeys(JsonView keys, const AttributeInfo& attribute, BlockReader& blocks,
                                  UnknownKeys& unknown) {
    if (!keys["times"].isNull()) {
        for (const auto& member : keys.members())
            if (std::ranges::find(packedNames, member.name) == packedNames.end())
                unknown.drop(member.name, "a packed list of keys");
        return unpackKeys(keys, blocks).map_error([&](const Error& error) {
            return Error{fmt::format("the keys of {}: {}", attribute.name, error.message)};
        });
    }
    if (!keys.isList())
        return wrongValue("a track", "a list of keys", keys);
    std::vector<Key> list;
    list.reserve(keys.size());
    for (const JsonView entry : keys.items())
        if (const Status read = readKey(entry, attribute, unknown, list.emplace_back()); !read)
            return fail("key {} of {}: {}", list.size(), attribute.name, read.error().message);
    return list;
}

std::size_t countKeys(JsonView keys, BlockReader& blocks) {
    return keys.isObject() ? readField(keys, "times", blocks).value_or(Numbers()).size() : keys.size();
}

void appendKey(std::string& text, const AttributeInfo& attribute, const Key& key) {
    const auto append = [&](std::string_view name, const OrderedJson& value) {
        appendQuoted(text.append(", "), name);
        appendCompact(text.append(": "), value);
    };
    appendCompact(text.append("{\"time\": "), jsonNumber(key.time));
    append("value", valueToJson(attribute, key.value));
    if (key.ease != Ease{})
        append("ease", key.ease.name());
    for (const TangentField& field : tangentFields)
        if (const std::optional<Vec4>& slope = key.*field.member)
            append(field.name, numbersToJson(*slope, componentCount(key.value)));
    if (!key.unknown.empty()) {
        const auto unknown = OrderedJson::parse(key.unknown);
        for (const auto& [name, value] : unknown.items())
            append(name, value);
    }
    text += '}';
}

std::optional<OrderedJson> packKeys(const KeyList& keys, BlockWriter& blocks) {
    if (keys.empty() || !canBePacked(keys))
        return std::nullopt;
    OrderedJson packed;
    const auto addField = [&](std::string_view name, int width, const auto& componentsIn) {
        std::vector<double> numbers;
        numbers.reserve(keys.size() * static_cast<std::size_t>(width));
        for (const Key& key : keys) {
            const Vec4 components = componentsIn(key);
            for (int column = 0; column < width; ++column)
                numbers.push_back(components[column]);
        }
        packed[std::string(name)] = blocks.jsonOf(packedField(name), Numbers(std::move(numbers)));
    };
    const Key& first = keys.front();
    const int width = componentCount(first.value);
    addField("times", 1, [](const Key& key) { return Vec4(key.time); });
    addField("values", width, [](const Key& key) { return componentsOf(key.value); });
    if (first.ease != Ease{})
        packed["ease"] = first.ease.name();
    for (const TangentField& field : tangentFields)
        if (first.*field.member)
            addField(field.packedName, width, [&](const Key& key) { return (key.*field.member).value_or(Vec4(0)); });
    return std::make_optional(std::move(packed));
}

} // namespace orrery
