#pragma once

#include "engine/scene/scene.h"

#include <set>

namespace orrery::shrinking {

/// A node under one of its parents, or for `noNode` among the roots.
struct Branch {
    NodeId parent = noNode;
    NodeId child = noNode;

    /// That which leads to the node at this depth of a path.
    static Branch on(const Path& path, std::size_t depth) {
        return {depth == 0 ? noNode : path[depth - 1], path[depth]};
    }
    auto operator<=>(const Branch&) const = default;
};

/// One thing to take out of a scene.
struct Cut {
    enum class Kind : std::uint8_t {
        Branch, // With all below it. A node whose name is needed stays as an empty one.
        Name,   // The same, without that exception.
        Body,
        Script,
        Track,
        Key,
        Material
    };

    Kind kind = Kind::Branch;
    NodeId node = noNode;
    NodeId other = noNode; // The parent of a branch, or the target of a clip's channel.
    const AttributeInfo* attribute = nullptr;
    double time = 0; // Of a key.
    MaterialId material{};

    static Cut of(const Branch& branch, Kind kind = Kind::Branch) { return {kind, branch.child, branch.parent}; }
};

/// Cuts that are made together or not at all.
using Lot = std::vector<Cut>;

/// A joint goes with either of its bodies. What the scene no longer has is passed over.
Result<Scene> without(const Scene& scene, std::span<const Lot> lots, const std::set<NodeId>& neededNames);

} // namespace orrery::shrinking
