#pragma once

#include "engine/scene/scene_builder.h"

#include <functional>
#include <unordered_map>

namespace orrery {

using NodeCopies = std::unordered_map<NodeId, NodeId>; // By original.

/// Adds a node that the caller then lists among some children, or among the roots.
NodeId addUnplaced(SceneBuilder& draft, Node node);

/// Adds unplaced copies of nodes of `source`, which hold and refer to each other like the originals. Other children,
/// and other nodes that they refer to, keep their IDs. A clip that is not copied animates the copies as well.
NodeCopies copyNodes(SceneBuilder& draft, const Scene& source, std::span<const NodeId> nodes);

/// The clips that may animate the copies.
std::vector<NodeId> clipsOfCopies(const Scene& source, const NodeCopies& copies);

/// Replaces the IDs of a node's children, joined bodies, bones, path and channels.
void renumberReferences(Node& node, const std::function<NodeId(NodeId)>& renumber);

/// Changes a node, and in the same way the keys that each of the clips has for it, whether it plays or not.
void changeWithChannels(SceneBuilder& draft, std::span<const NodeId> clips, NodeId id,
                        const std::function<void(Node&)>& change);

/// Copies as few nodes as it takes for paths of a scene to be the only ones to their nodes in its draft.
class Unsharer {
public:
    Unsharer(SceneBuilder& draft, const Scene& scene) : draft_(draft), scene_(scene) {}

    /// Returns the path in the draft.
    Path unshare(const Path& path);
    /// What has become of a path so far.
    Path current(Path path) const;

private:
    NodeId ownChild(NodeId parent, NodeId child);
    std::size_t& parentCount(NodeId id);

    SceneBuilder& draft_;
    const Scene& scene_;
    std::unordered_map<NodeId, std::size_t> parentCounts_;
    std::map<std::pair<NodeId, NodeId>, NodeId> copies_; // By parent in the draft and original child.
};

} // namespace orrery
