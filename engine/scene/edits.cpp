#include "engine/scene/edits.h"

#include "engine/scene/scene_builder.h"

#include <unordered_set>

namespace orrery {
namespace {

template <class Change>
Result<Scene> changeNode(const Scene& scene, NodeId id, const Change& change) {
    if (!scene.find(id))
        return fail("no node has id {}", numberOf(id));
    SceneBuilder draft(scene);
    change(draft.edit(id));
    return draft.freeze();
}

} // namespace

Result<Scene> setAttribute(const Scene& scene, NodeId node, const AttributeInfo& attribute, const Value& value) {
    return changeNode(scene, node, [&](Node& draft) { draft.set(attribute, value); });
}

Result<Scene> setAttribute(const Scene& scene, MaterialId material, const AttributeInfo& attribute,
                           const Value& value) {
    if (!scene.materials().find(material))
        return fail("no material has id {}", numberOf(material));
    SceneBuilder draft(scene);
    draft.edit(material).set(attribute, value);
    return draft.freeze();
}

Result<Scene> setSetting(const Scene& scene, const AttributeInfo& attribute, const Value& value) {
    SceneBuilder draft(scene);
    draft.settings().set(attribute, value);
    return draft.freeze();
}

Result<Scene> rename(const Scene& scene, NodeId node, std::string name) {
    if (name.empty())
        return fail("a name cannot be empty");
    return changeNode(scene, node, [&](Node& draft) { draft.name = std::move(name); });
}

Result<Scene> setTrack(const Scene& scene, NodeId node, const AttributeInfo& attribute, std::vector<Key> keys) {
    return changeNode(scene, node, [&](Node& draft) { draft.editTrack(attribute).keys = std::move(keys); });
}

Result<Scene> removeNodes(const Scene& scene, std::span<const NodeId> nodes) {
    const std::unordered_set<NodeId> removed(nodes.begin(), nodes.end());
    std::unordered_set<NodeId> parents;
    for (const NodeId id : nodes) {
        if (!scene.find(id))
            return fail("no node has id {}", numberOf(id));
        parents.insert(scene.parentsOf(id).begin(), scene.parentsOf(id).end());
    }
    SceneBuilder draft(scene);
    for (const NodeId parent : parents)
        std::erase_if(draft.edit(parent).children, [&](NodeId child) { return removed.contains(child); });
    eraseOrphans(draft, scene, {nodes.begin(), nodes.end()});
    return draft.freeze();
}

void eraseOrphans(SceneBuilder& draft, const Scene& scene, std::vector<NodeId> candidates) {
    while (!candidates.empty()) {
        const NodeId id = candidates.back();
        candidates.pop_back();
        const bool isHeld = std::ranges::any_of(scene.parentsOf(id), [&](NodeId parent) {
            const Node* holder = draft.find(parent);
            return holder && std::ranges::find(holder->children, id) != holder->children.end();
        });
        if (const Node* node = draft.find(id); node && !isHeld) {
            candidates.insert(candidates.end(), node->children.begin(), node->children.end());
            draft.erase(id);
        }
    }
}

} // namespace orrery
