#pragma once

#include "engine/core/placement.h"
#include "engine/scene/scene_builder.h"

#include <unordered_map>

namespace orrery {

/// The nodes of a draft as they are now: their order, parents and places. A shared node counts once.
class DraftTree {
public:
    DraftTree(const SceneBuilder& builder, NodeId top);

    /// Parents first.
    const std::vector<NodeId>& nodes() const { return nodes_; }
    /// `noNode` for the top.
    NodeId parentOf(NodeId id) const { return entries_.at(id).parent; }
    /// In the frame of the top.
    const Placement& placementOf(NodeId id) const { return entries_.at(id).placement; }
    /// The transform that puts a child of `frame` where `id` is.
    Transform within(NodeId frame, NodeId id) const { return placementOf(frame).localOf(placementOf(id)); }
    /// Whether a clip that plays moves or turns the node itself.
    bool isAnimated(NodeId id) const { return animated_.contains(id); }

private:
    struct Entry {
        NodeId parent;
        Placement placement;
    };

    std::vector<NodeId> nodes_;
    std::unordered_map<NodeId, Entry> entries_;
    std::set<NodeId> animated_;
};

/// What a model's mesh became: the node itself, or its components.
std::vector<NodeId> ownShapesOf(const SceneBuilder& builder, NodeId id);

} // namespace orrery
