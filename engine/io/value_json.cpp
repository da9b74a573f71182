#include "engine/io/value_json.h"

#include "engine/core/ids.h"
#include "engine/core/text.h"
#include "engine/io/files/file_limits.h"
#include "engine/io/image_size.h"

#include <QByteArray>

#include <algorithm>
#include <bit>
#include <utility>

namespace orrery {
namespace {

static_assert(std::endian::native == std::endian::little, "bulk data is copied without swapping bytes");

template <class T>
concept Bulk = requires { typename T::Item; };

std::span<const std::byte> bytesOf(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (Bulk<T>)
                return std::as_bytes(held.items());
            else
                return std::span<const std::byte>();
        },
        value);
}

template <class Item>
std::optional<Value> listFromJson(const Json& json) {
    if (!json.is_array())
        return std::nullopt;
    std::vector<Item> items;
    items.reserve(json.size());
    for (const Json& entry : json) {
        const auto numbers = numbersFromJson(entry);
        if (!numbers || numbers->second != Item::length())
            return std::nullopt;
        if constexpr (std::is_same_v<Item, Triangle>)
            if (clamp(floor(numbers->first), 0.0, 4e9) != numbers->first)
                return std::nullopt;
        items.emplace_back(numbers->first);
    }
    return SharedArray<Item>(std::move(items));
}

template <class Item>
OrderedJson listToJson(const SharedArray<Item>& items) {
    OrderedJson list = OrderedJson::array();
    for (const Item& item : items) {
        Vec4 numbers(0);
        // By way of text, so that a float prints as 0.1 and not as 0.10000000149.
        for (int i = 0; i < Item::length(); ++i)
            numbers[i] = parseNumber(fmt::to_string(item[i])).value_or(0);
        list.push_back(numbersToJson(numbers, Item::length()));
    }
    return list;
}

std::optional<Value> integersFromJson(const AttributeInfo& attribute, const Json& json) {
    if (!json.is_array())
        return std::nullopt;
    std::vector<std::int64_t> numbers;
    for (const Json& row : json) {
        if (row.is_array() != (attribute.columns > 1) || row.size() != attribute.columns)
            return std::nullopt;
        for (const Json& item : row) {
            const auto number = wholeNumber(item);
            if (!number)
                return std::nullopt;
            numbers.push_back(*number);
        }
    }
    return Integers(std::move(numbers));
}

OrderedJson integersToJson(const AttributeInfo& attribute, const Integers& numbers) {
    OrderedJson list = OrderedJson::array();
    for (std::size_t index = 0; index < numbers.size(); ++index)
        (attribute.columns > 1 ? list[index / attribute.columns] : list).push_back(numbers[index]);
    return list;
}

std::optional<Value> numberListFromJson(const Json& json) {
    if (!json.is_array() || !std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number)))
        return std::nullopt;
    return Numbers(json.get<std::vector<double>>());
}

OrderedJson numberListToJson(const Numbers& numbers) {
    OrderedJson list = OrderedJson::array();
    for (const double number : numbers)
        list.push_back(jsonNumber(number));
    return list;
}

std::optional<Value> linesFromJson(const Json& json) {
    const auto isLine = [](const Json& line) {
        return line.is_string() && line.get<std::string>().find('\n') == std::string::npos;
    };
    if (!json.is_array() || !std::all_of(json.begin(), json.end(), isLine))
        return std::nullopt;
    return fmt::to_string(fmt::join(json.get<std::vector<std::string>>(), "\n"));
}

std::optional<Value> choiceFromJson(const AttributeInfo& attribute, const Json& json) {
    if (!json.is_string())
        return std::nullopt;
    const auto choice = std::ranges::find(attribute.choices, asciiLowerCase(json.get<std::string>()));
    return std::int64_t{choice - attribute.choices.begin()};
}

std::optional<Value> vectorFromJson(const AttributeInfo& attribute, const Json& json) {
    const auto numbers = numbersFromJson(json);
    if (!numbers || std::cmp_less(numbers->second, attribute.columns))
        return std::nullopt;
    return numbers->second <= 3 ? Value(Vec3(numbers->first)) : Value(quatFromComponents(numbers->first));
}

bool isDeeperThan(std::size_t levels, const Json& json) {
    const auto isTooDeep = [&](const Json& part) { return isDeeperThan(levels - 1, part); };
    return json.is_structured() && (levels == 0 || std::any_of(json.begin(), json.end(), isTooDeep));
}

std::optional<Value> uncheckedValue(const AttributeInfo& attribute, const Json& json) {
    if (json.is_null())
        return attribute.fallback;
    switch (attribute.type) {
    case ValueType::Flag: return json.is_boolean() ? std::optional<Value>(json.get<bool>()) : std::nullopt;
    case ValueType::Integer:
    case ValueType::MaterialReference:
    case ValueType::NodeReference: return wholeNumber(json);
    case ValueType::NodePath:
    case ValueType::IntegerRows: return integersFromJson(attribute, json);
    case ValueType::TextList: return linesFromJson(json);
    case ValueType::Number: return json.is_number() ? std::optional<Value>(json.get<double>()) : std::nullopt;
    case ValueType::Vector:
    case ValueType::Color:
    case ValueType::Rotation: return vectorFromJson(attribute, json);
    case ValueType::Choice: return choiceFromJson(attribute, json);
    case ValueType::Text: return json.is_string() ? std::optional<Value>(json.get<std::string>()) : std::nullopt;
    case ValueType::Json: return json.dump();
    case ValueType::NumberList: return numberListFromJson(json);
    case ValueType::PointList: return listFromJson<Vec3f>(json);
    case ValueType::TexCoordList: return listFromJson<Vec2f>(json);
    case ValueType::QuadList: return listFromJson<Vec4f>(json);
    case ValueType::TriangleList: return listFromJson<Triangle>(json);
    case ValueType::Image: break;
    }
    return std::nullopt;
}

} // namespace

bool isAttributeGroup(Owner owner, const std::string& name) {
    return std::ranges::any_of(attributeTable(), [&](const AttributeInfo* attribute) {
        return attribute->name.size() > name.size() && attribute->name[name.size()] == '.' &&
               attribute->name.starts_with(name) && attribute->owners.contains(owner);
    });
}

Result<Value> valueFromJson(const AttributeInfo& attribute, const Json& json) {
    if (attribute.type == ValueType::Json && isDeeperThan(deepestMetadata, json))
        return fail("{} is nested more than {} deep", attribute.name, deepestMetadata);
    if (attribute.type == ValueType::Image && json.is_string())
        return unpackBulk(attribute, json.get<std::string>());
    const auto value = uncheckedValue(attribute, json);
    auto checked = value ? attribute.validate(*value) : fail("{} must be {}", attribute.name, attribute.accepted());
    if (!checked)
        return fail("{}, not {}", checked.error().message, excerpt(json));
    return checked;
}

OrderedJson valueToJson(const AttributeInfo& attribute, const Value& value) {
    if (attribute.isUnset(value))
        return nullptr;
    switch (attribute.type) {
    case ValueType::Flag: return std::get<bool>(value);
    case ValueType::Choice:
    case ValueType::Text: return attribute.format(value);
    case ValueType::Json:
        return value == attribute.fallback ? OrderedJson() : OrderedJson::parse(attribute.format(value));
    case ValueType::TextList: return splitLines(std::get<std::string>(value));
    case ValueType::MaterialReference:
    case ValueType::NodeReference:
        return value == attribute.fallback ? OrderedJson() : OrderedJson(std::get<std::int64_t>(value));
    case ValueType::NodePath:
    case ValueType::IntegerRows: return integersToJson(attribute, std::get<Integers>(value));
    case ValueType::Vector: return numbersToJson(componentsOf(value), static_cast<int>(attribute.columns));
    case ValueType::NumberList: return numberListToJson(std::get<Numbers>(value));
    case ValueType::PointList: return listToJson(std::get<Points>(value));
    case ValueType::TexCoordList: return listToJson(std::get<TexCoords>(value));
    case ValueType::QuadList: return listToJson(std::get<Quads>(value));
    case ValueType::TriangleList: return listToJson(std::get<Triangles>(value));
    case ValueType::Image: return packBulk(value);
    case ValueType::Integer:
    case ValueType::Number:
    case ValueType::Color:
    case ValueType::Rotation: break;
    }
    return numbersToJson(componentsOf(value), componentCount(value));
}

OrderedJson toJson(const Vec3& vector) {
    return numbersToJson(Vec4(vector, 0), 3);
}

OrderedJson toJson(const Quat& rotation) {
    return numbersToJson(componentsOf(rotation), 4);
}

std::optional<std::int64_t> wholeNumber(const Json& json) {
    if (!json.is_number())
        return std::nullopt;
    const double number = json.get<double>();
    if (number != std::trunc(number) || std::abs(number) > static_cast<double>(largestId))
        return std::nullopt;
    return static_cast<std::int64_t>(number);
}

std::optional<std::pair<Vec4, int>> numbersFromJson(const Json& json) {
    if (json.is_null() || json.is_object() || json.size() > 4)
        return std::nullopt;
    Vec4 numbers(0);
    int count = 0;
    for (const Json& item : json) {
        if (!item.is_number())
            return std::nullopt;
        numbers[count++] = item.get<double>();
    }
    return std::pair(numbers, count);
}

OrderedJson numbersToJson(const Vec4& numbers, int count) {
    if (count == 1)
        return jsonNumber(numbers.x);
    OrderedJson list = OrderedJson::array();
    for (int i = 0; i < count; ++i)
        list.push_back(jsonNumber(numbers[i]));
    return list;
}

std::string packBulk(const Value& value) {
    const auto bytes = bytesOf(value);
    return QByteArray::fromRawData(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))
        .toBase64()
        .toStdString();
}

Result<Value> unpackBulk(const AttributeInfo& attribute, const std::string& base64) {
    const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromRawData(base64.data(), std::ssize(base64)),
                                                        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        return fail("the data of {} is not base64", attribute.name);
    const auto size = static_cast<std::size_t>(decoded.decoded.size());
    return std::visit(
        [&]<class T>(const T&) -> Result<Value> {
            if constexpr (Bulk<T>) {
                std::vector<typename T::Item> items(size / sizeof(typename T::Item));
                if (std::span(items).size_bytes() == size) {
                    std::ranges::copy(decoded.decoded, reinterpret_cast<char*>(items.data()));
                    if constexpr (std::is_same_v<T, Bytes>)
                        if (const Status fits = checkImageSize(items); !fits)
                            return fail("{} is too large: {}", attribute.name, fits.error().message);
                    return T(std::move(items));
                }
            }
            return fail("{} bytes of data do not fit {}", size, attribute.name);
        },
        attribute.fallback);
}

std::size_t bulkBytes(const Value& value) {
    return bytesOf(value).size();
}

} // namespace orrery
