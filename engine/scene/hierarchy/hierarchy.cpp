#include "engine/scene/hierarchy/hierarchy.h"

#include "engine/scene/attributes/node.h"

namespace orrery::hierarchy {
namespace {

bool isListed(const Node& node, Components components) {
    return components == Components::Shown || !node.get(attr::component);
}

} // namespace

Sections sections(const Occurrences& occurrences, Components components) {
    Sections result;
    for (std::size_t index = 0; index < occurrences.size();) {
        const Occurrence& occurrence = occurrences[index];
        if (!isListed(*occurrence.node, components)) {
            index = occurrence.end;
            continue;
        }
        if (occurrence.node->type == NodeType::Camera)
            result.cameras.push_back(occurrences.pathOf(index));
        else if (occurrence.node->type == NodeType::Light)
            result.lights.push_back(occurrences.pathOf(index));
        else if (occurrence.parent == noIndex)
            result.roots.push_back({occurrence.node->id});
        ++index;
    }
    return result;
}

std::vector<NodeId> children(const Scene& scene, NodeId parent, Components components) {
    std::vector<NodeId> listed = scene.node(parent).children;
    std::erase_if(listed, [&](NodeId child) { return !isListed(scene.node(child), components); });
    return listed;
}

std::map<NodeId, const Node*> index(const Scene& scene, Components components) {
    std::map<NodeId, const Node*> nodes;
    std::vector<NodeId> pending(scene.roots().begin(), scene.roots().end());
    while (!pending.empty()) {
        const Node& node = scene.node(pending.back());
        pending.pop_back();
        if (isListed(node, components) && nodes.emplace(node.id, &node).second)
            pending.insert(pending.end(), node.children.begin(), node.children.end());
    }
    return nodes;
}

Path rowFor(const Scene& scene, Path path, Components components) {
    path.erase(std::ranges::find_if(path, [&](NodeId id) { return !isListed(scene.node(id), components); }),
               path.end());
    return path;
}

} // namespace orrery::hierarchy
