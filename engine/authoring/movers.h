#pragma once

#include "engine/authoring/edited.h"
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

/// Has `move` change the nodes, as they are shown. It is given each once, without those that are locked or that move
/// along with another.
Result<Scene> moveNodes(const Timeline& timeline, std::span<const Path> paths, const Keying& keying, OwnJoints joints,
                        const std::function<void(SceneBuilder&, std::span<const Mover>)>& move);

} // namespace orrery
