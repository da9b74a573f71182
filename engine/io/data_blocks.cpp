#include "engine/io/data_blocks.h"

#include "engine/io/value_json.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostInlineBytes = 768;
/// Rows are written by people and read by other programs, so far more of them stay in place.
constexpr std::size_t mostInlineRowBytes = std::size_t{16} << 10;

/// A list this short takes little more room than a reference to it.
constexpr std::size_t mostRepeatedBytes = 64;

Digest digestOf(const Value& value) {
    Hasher hasher;
    hashValue(hasher, value);
    return hasher.digest();
}

bool isAlwaysBlock(const AttributeInfo& attribute, const Value& value) {
    const std::size_t most = attribute.type == ValueType::IntegerRows ? mostInlineRowBytes : mostInlineBytes;
    return attribute.type == ValueType::Image || (attribute.isBulk() && bulkBytes(value) > most);
}

/// A slice at a time, since a list as a tree of JSON takes ten times the memory of its numbers.
template <class Array>
Result<Value> listInSlices(const AttributeInfo& attribute, JsonView list) {
    constexpr std::size_t sliceLength = 1024;
    std::vector<typename Array::Item> items;
    Json::array_t slice;
    const auto convert = [&] {
        return valueFromJson(attribute, ScratchJson{std::exchange(slice, {})}.json).map([&](const Value& part) {
            items.insert(items.end(), std::get<Array>(part).begin(), std::get<Array>(part).end());
        });
    };
    for (const JsonView entry : list.items()) {
        if (slice.size() == sliceLength)
            ORRERY_TRY(convert());
        slice.push_back(entry.toJson());
    }
    ORRERY_TRY(convert());
    return Array(std::move(items));
}

Result<Value> valueInPlace(const AttributeInfo& attribute, JsonView json) {
    return std::visit(
        [&]<class T>(const T&) {
            if constexpr (requires { typename T::Item; })
                if (json.isList())
                    return listInSlices<T>(attribute, json);
            return valueFromJson(attribute, ScratchJson{json.toJson()}.json);
        },
        attribute.fallback);
}

} // namespace

Status BlockReader::add(std::int64_t id, JsonView base64) {
    if (!base64.isText())
        return wrongValue(fmt::format("base64 of data block {}", id), "text", base64);
    if (!blocks_.emplace(id, base64).second)
        return fail("duplicate data block id {}", id);
    return {};
}

Result<Value> BlockReader::valueOf(const AttributeInfo& attribute, JsonView json) {
    if (!attribute.isBulk() || json["data"].isNull())
        return valueInPlace(attribute, json);
    const Json id = json["data"].toJson();
    const auto block = blocks_.find(wholeNumber(id).value_or(-1));
    if (block == blocks_.end())
        return fail("{} refers to data block {}, which is not in the file", attribute.name, excerpt(id));
    const std::pair use(block->first, attribute.type);
    if (const auto known = unpacked_.find(use); known != unpacked_.end())
        return known->second;
    auto value = unpackBulk(attribute, block->second.text());
    if (value)
        unpacked_.emplace(use, *value);
    return value;
}

BlockWriter::BlockWriter(const Scene& scene) {
    std::map<Digest, NodeId> firstUsers;
    scene.nodes().forEach([&](const Node& node) {
        for (const auto& [attribute, value] : node.attributes.entries()) {
            if (!attribute->isBulk() || bulkBytes(value) <= mostRepeatedBytes)
                continue;
            if (const auto first = firstUsers.emplace(digestOf(value), node.id).first; first->second != node.id)
                shared_.insert(first->first);
        }
    });
}

OrderedJson BlockWriter::jsonOf(const AttributeInfo& attribute, const Value& value) {
    if (!isAlwaysBlock(attribute, value) && !(attribute.isBulk() && shared_.contains(digestOf(value))))
        return valueToJson(attribute, value);
    const auto [known, isNew] = ids_.emplace(digestOf(value), ids_.size() + 1);
    if (isNew)
        blocks_.push_back(value);
    return {{"data", known->second}};
}

} // namespace orrery
