#include "engine/io/importer/draft_tree.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"

namespace orrery {

DraftTree::DraftTree(const SceneBuilder& builder, NodeId top) : nodes_{top}, entries_{{top, {noNode, {}}}} {
    for (std::size_t next = 0; next < nodes_.size(); ++next) {
        const Node& node = *builder.find(nodes_[next]);
        for (const NodeId child : node.children) {
            const Placement placement = placementOf(node.id).child(transformAt(*builder.find(child), std::nullopt));
            if (entries_.emplace(child, Entry{node.id, placement}).second)
                nodes_.push_back(child);
        }
        for (const auto& [target, track] : node.channels)
            if (node.get(attr::clipPlays) && (track.attribute == &attr::position || track.attribute == &attr::rotation))
                animated_.insert(target);
    }
}

std::vector<NodeId> ownShapesOf(const SceneBuilder& builder, NodeId id) {
    const Node& node = *builder.find(id);
    if (node.hasShape())
        return {id};
    std::vector<NodeId> parts;
    for (const NodeId child : node.children)
        if (const Node& part = *builder.find(child); part.get(attr::component) && part.hasShape())
            parts.push_back(child);
    return parts;
}

} // namespace orrery
