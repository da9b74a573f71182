#include "engine/authoring/movers.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/joints/own_joints.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"

#include <unordered_set>

namespace orrery {
namespace {

Result<std::vector<Mover>> moversOf(const Scene& scene, std::span<const Path> paths, const Keying& keying) {
    std::vector<Path> unlocked;
    for (const Path& path : paths) {
        ORRERY_TRY(checkNodePath(scene, path));
        if (std::ranges::none_of(path, [&](NodeId id) { return scene.node(id).get(attr::locked); }))
            unlocked.push_back(path);
    }
    const std::vector<NodeId> nodes = nodesOf(unlocked);
    const std::unordered_set<NodeId> selected(nodes.begin(), nodes.end());
    // A node that is carried on one of its selected paths would move twice there.
    std::unordered_set<NodeId> settled;
    for (const Path& path : unlocked)
        if (std::any_of(path.begin(), path.end() - 1, [&](NodeId id) { return selected.contains(id); }))
            settled.insert(path.back());

    std::vector<Mover> movers;
    for (const Path& path : unlocked) {
        if (!settled.insert(path.back()).second)
            continue;
        movers.push_back({path, editFrame(scene, path, keying.time), keying});
        if (movers.back().frame.parent.isFlat())
            return fail("{} cannot move while a node above it has a scale of zero", quotedName(scene, path.back()));
    }
    return movers;
}

} // namespace

void Mover::moveBy(SceneBuilder& draft, const Vec3& sceneDelta) const {
    if (const Vec3 position = frame.positionMovedBy(sceneDelta); position != tidied(frame.local.position))
        set(draft, attr::position, position);
}

void Mover::set(SceneBuilder& draft, const AttributeInfo& attribute, const Value& value) const {
    if (value != editableValue(*draft.find(path.back()), attribute, keying.time))
        setValue(draft, path.back(), attribute, value, keying);
}

Result<Scene> moveNodes(const Timeline& timeline, std::span<const Path> paths, const Keying& keying, OwnJoints joints,
                        const std::function<void(SceneBuilder&, std::span<const Mover>)>& move) {
    const ShownScene shown(timeline);
    const auto movers = moversOf(shown.scene(), paths, keying);
    ORRERY_TRY(movers);
    SceneBuilder draft(shown.scene());
    move(draft, *movers);
    const auto moved = draft.freeze();
    if (std::ranges::none_of(timeline.fittings(), [&](std::size_t index) {
            return timeline.occurrences()[index].node->type == NodeType::Joint;
        }))
        return moved;
    return shown.restore(joints == OwnJoints::Follow ? withOwnJointsMoved(timeline, shown.scene(), moved) : moved);
}

} // namespace orrery
