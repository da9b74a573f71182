#include "engine/scene/scene.h"

#include "engine/scene/attributes/look.h"
#include "engine/scene/diff.h"

namespace orrery {

std::span<const NodeId> Scene::childrenAt(std::span<const NodeId> path) const {
    return path.empty() ? roots() : node(path.back()).children;
}

std::span<const NodeId> Scene::parentsOf(NodeId id) const {
    const auto* parents = parents_.find(id);
    return parents ? *parents : std::span<const NodeId>();
}

bool Scene::contains(const Path& path) const {
    if (!path.empty() && (!find(path.front()) || !parentsOf(path.front()).empty()))
        return false;
    for (std::size_t i = 1; i < path.size(); ++i)
        if (!std::ranges::binary_search(parentsOf(path[i]), path[i - 1]))
            return false;
    return true;
}

const Material& Scene::materialOf(const Node& node) const {
    static const Material plain;
    const Material* material = materials_.find(node.get(attr::material));
    return material ? *material : plain;
}

Scene Scene::restored(const Scene& earlier) const {
    Scene result = earlier;
    result.versions_ = versions_.advanced(diff(*this, earlier).impact);
    result.nextNode_ = std::max(nextNode_, earlier.nextNode_);
    result.nextMaterial_ = std::max(nextMaterial_, earlier.nextMaterial_);
    return result;
}

} // namespace orrery
