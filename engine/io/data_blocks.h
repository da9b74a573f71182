#pragma once

#include "engine/io/json/json_view.h"
#include "engine/scene/scene.h"

#include <map>
#include <set>

namespace orrery {

/// Reads values that may be written as `{"data": ID}`. Those that name the same block share their memory.
class BlockReader {
public:
    Status add(std::int64_t id, JsonView base64);
    Result<Value> valueOf(const AttributeInfo& attribute, JsonView json);

private:
    std::map<std::int64_t, JsonView> blocks_;
    std::map<std::pair<std::int64_t, ValueType>, Value> unpacked_;
};

/// Sets images, long lists and those that several nodes share aside for the end of the file, once each.
class BlockWriter {
public:
    explicit BlockWriter(const Scene& scene);

    /// The value itself, or a reference to its block.
    OrderedJson jsonOf(const AttributeInfo& attribute, const Value& value);
    /// In the order of their IDs, which start at 1.
    std::span<const Value> blocks() const { return blocks_; }

private:
    std::set<Digest> shared_;
    std::map<Digest, std::size_t> ids_;
    std::vector<Value> blocks_;
};

} // namespace orrery
