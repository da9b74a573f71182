#include "engine/authoring/physics/flat.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/names.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/occurrences.h"

#include <ranges>

namespace orrery {
namespace {

/// Of these nodes, those that have no body yet, and on some path are where bodies are 2D.
std::vector<NodeId> newFlatBodies(const Scene& scene, std::span<const NodeId> nodes) {
    const std::unordered_set<NodeId> wanted(nodes.begin(), nodes.end());
    const Occurrences occurrences(scene);
    std::map<std::size_t, bool> flatByParent;
    std::vector<NodeId> flat;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const Occurrence& occurrence = occurrences[index];
        if (!wanted.contains(occurrence.node->id) || occurrence.node->hasBody())
            continue;
        const auto [known, isNew] = flatByParent.try_emplace(occurrence.parent);
        if (isNew)
            known->second = wantsFlatBodies(scene, occurrences.pathOf(occurrence.parent));
        if (known->second)
            flat.push_back(occurrence.node->id);
    }
    return flat;
}

} // namespace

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
    for (const NodeId id : parent | std::views::reverse)
        if (const Node& node = scene.node(id); node.isPhysicsRoot() || node.collides())
            return node.isFlat(false);
    return areBodiesFlat(scene, scene.roots()).value_or(false);
}

void flattenNewBodies(SceneBuilder& draft, const Scene& scene, std::span<const NodeId> nodes) {
    for (const NodeId id : newFlatBodies(scene, nodes))
        if (Node& node = draft.edit(id); node.hasBody())
            node.set(attr::bodyDimensions, std::int64_t{2});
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
