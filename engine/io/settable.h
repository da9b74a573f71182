#pragma once

#include "engine/io/json/json.h"
#include "engine/scene/scene.h"

namespace orrery {

/// A value of a scene that `--set` and sweeps can name: an attribute, or a part of one.
struct Settable {
    std::optional<NodeId> node; // With neither of these two, it is a setting.
    std::optional<MaterialId> material;
    const AttributeInfo* attribute = nullptr;
    std::optional<int> component; // Of a vector, a colour or Euler angles.
    std::string member;           // Of an attribute that is a JSON object.

    /// By `PATH:ATTRIBUTE`, `PATH:material.ATTRIBUTE`, `material/NAME:ATTRIBUTE` or `material#ID:ATTRIBUTE`. The
    /// attribute may be followed by `.x`, `.y` or `.z`, or by a dot and a member's name.
    static Result<Settable> find(const Scene& scene, std::string_view name);

    ValueType type() const { return component ? ValueType::Number : attribute->type; }
    /// Whether a value of it has commas of its own.
    bool isCompound() const;
    bool overlaps(const Settable& other) const;

    /// As authored, or at its first key. It must be in the scene.
    Json valueIn(const Scene& scene) const;
    /// Drops the attribute's keys, which would hide the new value at every time.
    Result<Scene> setIn(const Scene& scene, const Json& value) const;
};

/// JSON, a bare word or `x,y,z`.
Result<Json> readLooseValue(std::string_view text, ValueType type);
/// The `=` of `NAME=VALUE`, which is the first that no backslash escapes.
std::size_t findAssignment(std::string_view text);

} // namespace orrery
