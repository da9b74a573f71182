#include "engine/authoring/flat.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/names.h"
#include "engine/scene/graph.h"

namespace orrery {

Node newPhysicsRoot2d() {
    return Node("2D World", NodeType::PhysicsRoot2D);
}

std::optional<bool> areBodiesFlat(const Scene& scene, std::span<const NodeId> nodes) {
    std::optional<bool> flat;
    std::unordered_set<NodeId> seen;
    for (std::vector pending(nodes.begin(), nodes.end()); !pending.empty();) {
        const Node& node = scene.node(pending.back());
        pending.pop_back();
        if (node.isPhysicsRoot() || !seen.insert(node.id).second)
            continue;
        if (node.collides() && !node.isFlat(false))
            return false;
        if (node.collides())
            flat = true;
        pending.insert(pending.end(), node.children.begin(), node.children.end());
    }
    return flat;
}

bool wantsFlatBodies(const Scene& scene, const Path& parent) {
    for (auto id = parent.rbegin(); id != parent.rend(); ++id)
        if (const Node& node = scene.node(*id); node.isPhysicsRoot() || node.collides())
            return node.isFlat(false);
    return areBodiesFlat(scene, scene.roots()).value_or(false);
}

Result<Scene> setDimensions(const Scene& scene, std::span<const NodeId> nodes, int dimensions) {
    if (nodes.empty())
        return fail("nothing is selected");
    ORRERY_TRY(checkNodes(scene, nodes));
    std::vector<NodeId> bodies = reachableFrom(scene, nodes);
    std::erase_if(bodies, [&](NodeId id) { return !scene.node(id).hasBody(); });
    if (bodies.empty())
        return fail("{} has no body to make {}D: make it dynamic, static or kinematic first",
                    quotedName(scene, nodes.front()), dimensions);
    SceneBuilder draft(scene);
    for (const NodeId id : bodies)
        draft.edit(id).set(attr::bodyDimensions, std::int64_t{dimensions});
    return draft.freeze();
}

} // namespace orrery
