#include "engine/authoring/structure.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/copying.h"
#include "engine/authoring/create.h"
#include "engine/authoring/joints/own_joints.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/names.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/rebase.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

Status checkNoCycle(const Scene& scene, NodeId node, const Path& parent) {
    if (parent.empty() || !isAtOrAbove(scene, node, parent.back()))
        return {};
    if (node == parent.back())
        return fail("{} cannot go inside itself: that would make a cycle", quotedName(scene, node));
    return fail("{} cannot go inside {}, which it contains: that would make a cycle", quotedName(scene, node),
                quotedName(scene, parent.back()));
}

Status checkNotChild(const Scene& scene, NodeId node, NodeId parent) {
    if (std::ranges::binary_search(scene.parentsOf(node), parent))
        return fail("{} is already under {}", quotedName(scene, node), quotedName(scene, parent));
    return {};
}

/// Whether the nodes can all end up side by side at or below `parent`.
Status checkCanGather(const Scene& scene, std::span<const Path> paths, const Path& parent) {
    std::unordered_set<NodeId> seen;
    for (const Path& path : paths) {
        ORRERY_TRY(checkNoCycle(scene, path.back(), parent));
        if (!seen.insert(path.back()).second)
            return fail("{} is selected under two parents, and cannot be under one parent twice",
                        quotedName(scene, path.back()));
    }
    return {};
}

void detach(SceneBuilder& draft, std::span<const Path> paths) {
    std::map<std::optional<NodeId>, std::unordered_set<NodeId>> leaving;
    for (const Path& path : paths)
        leaving[nodeAt(parentPath(path))].insert(path.back());
    for (const auto& entry : leaving)
        std::erase_if(draft.childrenOf(entry.first), [&](NodeId child) { return entry.second.contains(child); });
}

/// Inserts before the first of the scene's children from `index` on that the draft still has there.
void attach(SceneBuilder& draft, const Scene& scene, std::span<const NodeId> nodes, const Path& parent,
            std::size_t index) {
    const auto before = scene.childrenAt(parent);
    const auto later = before.last(before.size() - std::min(index, before.size()));
    const std::unordered_set<NodeId> followers(later.begin(), later.end());
    std::vector<NodeId>& children = draft.childrenOf(nodeAt(parent));
    children.insert(std::ranges::find_if(children, [&](NodeId child) { return followers.contains(child); }),
                    nodes.begin(), nodes.end());
}

void keepScenePoses(SceneBuilder& draft, const Scene& scene, std::span<const Path> paths, const Path& parent,
                    double time) {
    for (const Path& path : paths) {
        const NodeId id = path.back();
        if (scene.isShared(id) || nodeAt(parentPath(path)) == nodeAt(parent))
            continue;
        const Placement from = editFrame(scene, path, time).parent;
        const Placement to = editFrame(scene, childPath(parent, id), time).parent;
        changeWithChannels(draft, scene.clips(), id, [&](Node& node) { rebase(node, from, to); });
    }
}

std::vector<Path> pathsUnder(const Path& parent, std::span<const NodeId> nodes) {
    std::vector<Path> paths;
    for (const NodeId id : nodes)
        paths.push_back(childPath(parent, id));
    return paths;
}

/// Adds the own joints of those that get another parent, if they can go there too.
void addOwnJoints(const Scene& scene, std::vector<Path>& chosen, std::span<const Path> leaving, const Path& parent) {
    const std::vector<NodeId> nodes = nodesOf(chosen);
    const std::unordered_set<NodeId> isChosen(nodes.begin(), nodes.end());
    for (Path& joint : ownJointsOf(scene, leaving)) {
        const auto holds = [&](const Path& path) {
            return !path.empty() && isAtOrAbove(scene, joint.back(), path.back());
        };
        const bool holdsChosen = !scene.node(joint.back()).children.empty() && std::ranges::any_of(chosen, holds);
        if (!scene.isShared(joint.back()) && !isChosen.contains(joint.back()) && !holdsChosen && !holds(parent))
            chosen.push_back(std::move(joint));
    }
}

Result<Edited> wrap(const Scene& scene, std::vector<Path> chosen, Node wrapper) {
    const Path parent = parentPath(chosen.front());
    addOwnJoints(scene, chosen, std::vector(chosen), parent);
    ORRERY_TRY(checkCanGather(scene, chosen, parent));
    wrapper.name = NamePool::ofChildren(scene, parent).claim(wrapper.name);
    wrapper.children = nodesOf(chosen);
    wrapper.set(attr::component, std::ranges::all_of(wrapper.children, [&](NodeId child) {
                    return scene.node(child).get(attr::component);
                }));

    SceneBuilder draft(scene);
    const NodeId id = addUnplaced(draft, std::move(wrapper));
    std::ranges::replace(draft.childrenOf(nodeAt(parent)), chosen.front().back(), id);
    detach(draft, chosen);
    keepScenePoses(draft, scene, chosen, parent, 0);
    return followChosenPaths(scene, finish(draft, {childPath(parent, id)}));
}

Result<Edited> afterDeleting(const ShownScene& shown, const Result<Scene>& rest, OwnJoints joints) {
    ORRERY_TRY(rest);
    const auto edited = followChosenPaths(shown.scene(), Edited{*rest});
    return shown.restore(joints == OwnJoints::Follow ? withoutOwnJoints(shown.scene(), edited) : edited);
}

Path innermost(const Scene& scene, Path path, NodeType type) {
    while (!path.empty() && scene.node(path.back()).type != type)
        path.pop_back();
    return path;
}

} // namespace

Result<Edited> group(const Scene& scene, std::span<const Path> paths) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    const ShownScene shown(scene);
    return shown.restore(wrap(shown.scene(), *chosen, newGroup()));
}

Result<Edited> wrapInPhysicsRoot(const Scene& scene, std::span<const Path> paths) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    const Path parent = parentPath(chosen->front());
    const bool isFlat = areBodiesFlat(scene, nodesOf(*chosen)).value_or(wantsFlatBodies(scene, parent));
    Node root = isFlat ? newPhysicsRoot2d() : newPhysicsRoot();
    const Attribute<Vec3>& pull = isFlat ? attr::gravity2d : attr::gravity;
    const Vec3 axes(1, 1, isFlat ? 0 : 1);
    const Path outer = innermost(scene, parent, root.type);
    const Vec3 gravity =
        outer.empty() ? scene.settings().get(attr::gravity) : valueAt(scene.node(outer.back()), pull, 0.0);
    const ShownScene shown(scene);
    const Quat turn = conjugate(placementOf(shown.scene(), parent, 0).pose.rotation) *
                      placementOf(shown.scene(), outer, 0).pose.rotation;
    root.set(pull, tidied(turn * (gravity * axes) * axes));
    return shown.restore(wrap(shown.scene(), *chosen, std::move(root)));
}

Result<Edited> reparent(const Scene& scene, std::span<const Path> paths, const Path& parent, std::size_t index,
                        double time, OwnJoints joints) {
    auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    ORRERY_TRY(checkPath(scene, parent));
    ORRERY_TRY(checkCanGather(scene, *chosen, parent));
    std::vector<Path> selection = pathsUnder(parent, nodesOf(*chosen));
    std::vector<Path> leaving = *chosen;
    std::erase_if(leaving, [&](const Path& path) { return nodeAt(parentPath(path)) == nodeAt(parent); });
    if (joints == OwnJoints::Follow)
        addOwnJoints(scene, *chosen, leaving, parent);
    const ShownScene shown(scene);
    SceneBuilder draft(shown.scene());
    for (const Path& path : *chosen) {
        if (nodeAt(parentPath(path)) == nodeAt(parent))
            continue;
        if (!parent.empty())
            ORRERY_TRY(checkNotChild(scene, path.back(), parent.back()));
        else if (scene.isShared(path.back()))
            return fail("{} has another parent, so it cannot be at the top level; make it unique first",
                        quotedName(scene, path.back()));
        else
            draft.edit(path.back()).attributes.reset(attr::component);
    }
    const std::vector<NodeId> nodes = nodesOf(*chosen);
    detach(draft, *chosen);
    attach(draft, scene, nodes, parent, index);
    keepScenePoses(draft, shown.scene(), *chosen, parent, time);
    return shown.restore(followChosenPaths(scene, finish(draft, std::move(selection))));
}

Result<Edited> link(const Scene& scene, std::span<const Path> paths, const Path& parent, std::size_t index) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    ORRERY_TRY(checkPath(scene, parent));
    const std::vector<NodeId> nodes = nodesOf(*chosen);
    if (parent.empty())
        return fail(
            "{} cannot be linked to the top level, which holds only nodes without a parent; link it into a group",
            quotedName(scene, nodes.front()));
    for (const NodeId id : nodes) {
        ORRERY_TRY(checkNoCycle(scene, id, parent));
        ORRERY_TRY(checkNotChild(scene, id, parent.back()));
    }
    SceneBuilder draft(scene);
    attach(draft, scene, nodes, parent, index);
    return finish(draft, pathsUnder(parent, nodes));
}

Result<Edited> unlinkHere(const Scene& scene, std::span<const Path> paths, OwnJoints joints) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    const ShownScene shown(scene);
    SceneBuilder draft(shown.scene());
    detach(draft, *chosen);
    eraseOrphans(draft, scene, nodesOf(*chosen));
    return afterDeleting(shown, draft.freeze(), joints);
}

Result<Edited> deleteEverywhere(const Scene& scene, std::span<const Path> paths, OwnJoints joints) {
    ORRERY_TRY(chosenLinks(scene, paths));
    const ShownScene shown(scene);
    // A selected descendant goes too, even if something outside holds it.
    return afterDeleting(shown, removeNodes(shown.scene(), nodesOf(paths)), joints);
}

Result<Edited> makeUnique(const Scene& scene, const Path& path) {
    ORRERY_TRY(checkNodePath(scene, path));
    if (!occursElsewhere(scene, path))
        return fail("{} is already unique: it occurs only here", quotedName(scene, path.back()));
    SceneBuilder draft(scene);
    const Path parent = Unsharer(draft, scene).unshare(parentPath(path));
    const NodeId copy = copyNodes(draft, scene, reachableFrom(scene, std::span(path).last(1))).at(path.back());
    std::ranges::replace(draft.edit(parent.back()).children, path.back(), copy);
    return rebindUnshared(scene, finish(draft, {childPath(parent, copy)}));
}

bool occursElsewhere(const Scene& scene, const Path& path) {
    return std::ranges::any_of(path, [&](NodeId id) { return scene.isShared(id); });
}

} // namespace orrery
