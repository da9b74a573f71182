#include "engine/authoring/checks.h"
#include "engine/authoring/copying.h"
#include "engine/authoring/create.h"
#include "engine/authoring/joints/own_joints.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/names.h"
#include "engine/authoring/rebase.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/clips.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/paths.h"

#include <algorithm>

namespace orrery {
namespace {

/// A number after the name does not count, since an earlier insert may have added it.
const Material* findEqual(const Scene& scene, const Material& wanted) {
    const Material* found = nullptr;
    scene.materials().forEach([&](const Material& material) {
        const bool isEqual = static_cast<const Entity&>(material) == static_cast<const Entity&>(wanted) &&
                             stemOf(material.name) == stemOf(wanted.name);
        if (isEqual && (!found || material.name == wanted.name))
            found = &material;
    });
    return found;
}

/// Returns the IDs in the draft by those in `source`.
std::map<MaterialId, MaterialId> carryMaterials(SceneBuilder& draft, const Scene& scene, const Scene& source) {
    std::map<MaterialId, MaterialId> ids{{noMaterial, noMaterial}};
    NamePool names = NamePool::ofMaterials(scene);
    source.materials().forEach([&](const Material& original) {
        Material material = original;
        if (material.name.empty())
            material.name = "Material";
        if (const Material* equal = findEqual(scene, material)) {
            ids.emplace(original.id, equal->id);
        } else {
            material.name = names.claim(material.name);
            ids.emplace(original.id, draft.add(std::move(material)));
        }
    });
    return ids;
}

/// What a clip that is left behind plays becomes the node's own keys.
void keepPlayedKeys(SceneBuilder& draft, const Scene& scene, NodeId id) {
    for (Track& track : draft.edit(id).tracks)
        if (track.clip != noNode && !draft.find(track.clip))
            track = unrolled(track, scene.settings().get(attr::duration));
}

/// A clip keeps only the channels of the nodes that are taken with it.
Status checkHasTargets(const SceneBuilder& draft, const Scene& scene, NodeId id) {
    const std::vector<Channel>& channels = scene.node(id).channels;
    if (channels.empty() ||
        std::ranges::any_of(channels, [&](const Channel& each) { return draft.find(each.target) != nullptr; }))
        return {};
    return fail(
        "the clip {} cannot be copied without the nodes that it animates; select its model, or duplicate the clip",
        quotedName(scene, id));
}

template <class Predicate>
void dropFromOnlyPath(Node& node, const Predicate& drops) {
    std::vector<std::int64_t> ids(node.get(attr::onlyPath).begin(), node.get(attr::onlyPath).end());
    std::erase_if(ids, [&](std::int64_t id) { return drops(NodeId{id}); });
    node.set(attr::onlyPath, Integers(std::move(ids)));
}

/// Without the pushes and probes that act on no path, and without IDs that could mean other nodes in another scene.
Result<Scene> selfContained(const Scene& scene) {
    const auto pruned = followChosenPaths({}, Edited{scene});
    ORRERY_TRY(pruned);
    SceneBuilder draft(pruned->scene);
    pruned->scene.nodes().forEach([&](const Node& node) {
        if (node.attributes.isSet(attr::onlyPath))
            dropFromOnlyPath(draft.edit(node.id), [&](NodeId id) { return !scene.find(id); });
    });
    return draft.freeze();
}

/// A push or probe needs nothing of the path that led to what was taken. One that was itself taken needs no path.
void forgetWayTo(SceneBuilder& draft, const Scene& scene, const Path& taken) {
    for (const NodeId id : reachableFrom(scene, std::span(taken).last(1)))
        if (scene.node(id).attributes.isSet(attr::onlyPath) && draft.find(id))
            dropFromOnlyPath(draft.edit(id), [&](NodeId step) {
                return id == taken.back() || (!draft.find(step) && std::ranges::count(taken, step) > 0);
            });
}

Result<Edited> insertRoots(const Scene& scene, const Scene& inserted, const Path& parent, RelativeTo frame) {
    const auto contained = selfContained(inserted);
    ORRERY_TRY(contained);
    const Scene& source = *contained;
    if (source.roots().empty())
        return fail("there are no nodes to insert");
    SceneBuilder draft(scene);
    const auto materials = carryMaterials(draft, scene, source);
    const NodeCopies copies = copyNodes(draft, source, reachableFrom(source, source.roots()));
    for (const auto& [original, copy] : copies)
        draft.edit(copy).set(attr::material, numberOf(materials.at(source.node(original).get(attr::material))));

    NamePool names = NamePool::ofChildren(scene, parent);
    const Placement destination = frame == RelativeTo::Scene ? placementOf(scene, parent, 0) : Placement{};
    const std::vector<NodeId> clips = clipsOfCopies(source, copies);
    std::vector<Path> selection;
    for (const NodeId root : source.roots()) {
        Node& copy = draft.edit(copies.at(root));
        copy.name = names.claim(copy.name);
        changeWithChannels(draft, clips, copy.id, [&](Node& node) { rebase(node, {}, destination); });
        draft.childrenOf(nodeAt(parent)).push_back(copy.id);
        selection.push_back(childPath(parent, copy.id));
    }
    draft.settings().set(attr::duration, std::clamp(animationEnd(source), scene.settings().get(attr::duration),
                                                    attr::duration.range.max));
    return finish(draft, std::move(selection));
}

/// The own joints come without their children.
Result<Scene> extractLinks(const Scene& scene, std::vector<Path> chosen) {
    SceneBuilder draft;
    std::set<MaterialId> materials;
    std::unordered_set<NodeId> placed; // Under a parent in the new scene, or already moved to scene space.
    const std::vector<NodeId> taken = reachableFrom(scene, nodesOf(chosen));
    std::vector<NodeId> clips;
    for (const NodeId id : taken) {
        const Node& node = scene.node(id);
        ORRERY_TRY(draft.insert(node));
        if (node.type == NodeType::Clip)
            clips.push_back(id);
        placed.insert(node.children.begin(), node.children.end());
        if (node.get(attr::material) != noMaterial && materials.insert(node.get(attr::material)).second)
            ORRERY_TRY(draft.insert(scene.materialOf(node)));
    }
    for (const NodeId id : taken)
        keepPlayedKeys(draft, scene, id);
    for (Path& path : ownJointsOf(scene, chosen)) {
        if (draft.find(path.back()))
            continue;
        Node joint = scene.node(path.back());
        joint.children.clear();
        ORRERY_TRY(draft.insert(std::move(joint)));
        keepPlayedKeys(draft, scene, path.back());
        chosen.push_back(std::move(path));
    }
    for (const Path& path : chosen) {
        ORRERY_TRY(checkHasTargets(draft, scene, path.back()));
        if (placed.insert(path.back()).second) {
            const Placement from = editFrame(scene, path, 0).parent;
            changeWithChannels(draft, clips, path.back(), [&](Node& node) { rebase(node, from, {}); });
            draft.edit(path.back()).attributes.reset(attr::component);
        }
        forgetWayTo(draft, scene, path);
    }
    return draft.freeze().and_then(selfContained);
}

} // namespace

Result<Edited> insertScene(const Scene& scene, const Scene& inserted, const Path& parent, RelativeTo frame) {
    ORRERY_TRY(checkPath(scene, parent));
    const ShownScene shown(parent.empty() ? Scene() : scene);
    // Under a parent that no joint poses, what is inserted keeps every bit of its transforms.
    if (placementOf(shown.scene(), parent, 0).pose == placementOf(scene, parent, 0).pose)
        return insertRoots(scene, inserted, parent, frame);
    return shown.restore(insertRoots(shown.scene(), ShownScene(inserted).scene(), parent, frame));
}

Result<Scene> extractScene(const Scene& scene, std::span<const Path> paths) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    const ShownScene shown(scene);
    return shown.restore(extractLinks(shown.scene(), *chosen));
}

} // namespace orrery
