#include "engine/authoring/checks.h"
#include "engine/authoring/copying.h"
#include "engine/authoring/joints/own_joints.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/names.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/structure.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/paths.h"

namespace orrery {
namespace {

constexpr std::size_t mostCopiedNodes = 1'000'000;

/// The tops, and the descendants that can be reached only through them.
std::vector<NodeId> ownedBy(const Scene& scene, const std::vector<NodeId>& tops) {
    const std::unordered_set<NodeId> isTop(tops.begin(), tops.end());
    std::unordered_map<NodeId, std::size_t> parentsInside;
    std::vector<NodeId> owned = tops;
    for (std::size_t index = 0; index < owned.size(); ++index)
        for (const NodeId child : scene.node(owned[index]).children)
            if (++parentsInside[child] == scene.parentsOf(child).size() && !isTop.contains(child))
                owned.push_back(child);
    return owned;
}

/// The pushes and probes below linked descendants that act only through the owned nodes. The copy needs its own.
std::vector<NodeId> actingThrough(const Scene& scene, const std::vector<NodeId>& owned) {
    const std::unordered_set<NodeId> isOwned(owned.begin(), owned.end());
    std::vector<NodeId> acting = reachableFrom(scene, owned);
    std::erase_if(acting, [&](NodeId id) {
        return isOwned.contains(id) || std::ranges::none_of(scene.node(id).get(attr::onlyPath), [&](std::int64_t step) {
                   return isOwned.contains(NodeId{step});
               });
    });
    return acting;
}

void placeBesideOriginals(SceneBuilder& draft, const Scene& scene, std::span<const NodeId> originals,
                          const NodeCopies& copies) {
    for (const NodeId id : originals)
        for (const NodeId parent : scene.parentsOf(id))
            if (!copies.contains(parent))
                draft.edit(parent).children.push_back(copies.at(id));
}

void shift(Node& node, const Vec3& offset) {
    node.set(attr::position, tidied(node.get(attr::position) + offset));
    for (Key& key : node.editTrack(attr::position).keys.edit())
        key.value = tidied(valueAs<Vec3>(key.value) + offset);
}

/// The copies that go under one parent.
struct Family {
    NamePool names;
    std::unordered_map<NodeId, std::vector<NodeId>> copies; // By original.
};

void placeAfterOriginals(std::vector<NodeId>& children, const Family& family) {
    std::vector<NodeId> merged;
    for (const NodeId child : children) {
        merged.push_back(child);
        if (const auto row = family.copies.find(child); row != family.copies.end())
            merged.insert(merged.end(), row->second.begin(), row->second.end());
    }
    children = std::move(merged);
}

/// Those whose body is copied, and not just linked.
std::vector<Path> jointsToCopy(const Scene& scene, std::span<const Path> chosen, const std::vector<NodeId>& owned) {
    const std::unordered_set<NodeId> isOwned(owned.begin(), owned.end());
    std::vector<Path> joints = ownJointsOf(scene, chosen);
    std::erase_if(joints, [&](const Path& path) {
        const Node& joint = scene.node(path.back());
        return !isOwned.contains(joint.get(attr::jointA)) && !isOwned.contains(joint.get(attr::jointB));
    });
    return joints;
}

/// Selects the copies, but for those of own joints, which are copied without their children.
Result<Edited> repeat(const Scene& scene, std::vector<Path> chosen, std::size_t times, const Vec3& sceneOffset,
                      OwnJoints ownJoints) {
    const std::size_t selected = chosen.size() * times;
    std::vector<NodeId> owned = ownedBy(scene, nodesOf(chosen));
    const auto joints = ownJoints == OwnJoints::Follow ? jointsToCopy(scene, chosen, owned) : std::vector<Path>();
    const std::vector<NodeId> acting = actingThrough(scene, owned);
    owned.insert(owned.end(), acting.begin(), acting.end());
    for (const Path& joint : joints) {
        owned.push_back(joint.back());
        chosen.push_back(joint);
    }
    if (owned.size() * times > mostCopiedNodes)
        return fail("that would add {} nodes; the most at once is {}", owned.size() * times, mostCopiedNodes);
    SceneBuilder draft(scene);
    std::vector<NodeCopies> rounds(times);
    std::ranges::generate(rounds, [&] { return copyNodes(draft, scene, owned); });
    for (const NodeCopies& copies : rounds) {
        placeBesideOriginals(draft, scene, acting, copies);
        for (const Path& joint : joints)
            draft.edit(copies.at(joint.back())).children.clear();
    }

    std::map<std::optional<NodeId>, Family> families;
    std::unordered_set<NodeId> prepared;
    std::vector<Path> selection;
    for (const Path& path : chosen) {
        const Path parent = parentPath(path);
        const auto [entry, isNew] = families.try_emplace(nodeAt(parent));
        Family& family = entry->second;
        if (isNew)
            family.names = NamePool::ofChildren(scene, parent);
        const Placement frame = editFrame(scene, path, 0).parent;
        const Vec3 step = frame.isFlat() ? Vec3(0) : inverse(frame.linear()) * sceneOffset;
        const bool isFirstPath = prepared.insert(path.back()).second;
        for (std::size_t round = 0; round < times; ++round) {
            Node& copy = draft.edit(rounds[round].at(path.back()));
            if (isFirstPath) {
                copy.name = family.names.claim(copy.name);
                if (step != Vec3(0))
                    changeWithChannels(draft, clipsOfCopies(scene, rounds[round]), copy.id,
                                       [&](Node& node) { shift(node, step * static_cast<double>(round + 1)); });
            }
            family.copies[path.back()].push_back(copy.id);
            selection.push_back(childPath(parent, copy.id));
        }
    }
    for (const auto& [parent, family] : families)
        placeAfterOriginals(draft.childrenOf(parent), family);
    selection.resize(selected);
    return followChosenPaths(scene, finish(draft, std::move(selection)));
}

} // namespace

Result<Edited> duplicate(const Scene& scene, std::span<const Path> paths, OwnJoints joints) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    const ShownScene shown(scene);
    return shown.restore(repeat(shown.scene(), *chosen, 1, Vec3(0), joints));
}

Result<Edited> array(const Scene& scene, std::span<const Path> paths, int count, const Vec3& sceneOffset) {
    const auto chosen = chosenLinks(scene, paths);
    ORRERY_TRY(chosen);
    if (count < 2)
        return fail("an array needs a count of at least 2, the original included");
    const ShownScene shown(scene);
    auto edited = shown.restore(
        repeat(shown.scene(), *chosen, static_cast<std::size_t>(count - 1), sceneOffset, OwnJoints::Follow));
    if (edited)
        edited->selection.insert(edited->selection.begin(), chosen->begin(), chosen->end());
    return edited;
}

} // namespace orrery
