#pragma once

#include "engine/authoring/spaces.h"
#include "engine/authoring/values.h"

namespace orrery {

/// A node that an edit in scene space changes. Setting a value that it already has adds no key.
struct Mover {
    Path path;
    EditSpace frame;
    Keying keying;

    void moveBy(SceneBuilder& draft, const Vec3& sceneDelta) const;
    void set(SceneBuilder& draft, const AttributeInfo& attribute, const Value& value) const;
};

/// Each node once, without those that are locked or that move along with another.
Result<std::vector<Mover>> moversOf(const Scene& scene, std::span<const Path> paths, const Keying& keying);

} // namespace orrery
