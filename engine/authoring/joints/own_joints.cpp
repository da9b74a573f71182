#include "engine/authoring/joints/own_joints.h"

#include "engine/authoring/rebase.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/edits.h"
#include "engine/timeline/linkage.h"
#include "engine/timeline/path_placement.h"

#include <unordered_set>

namespace orrery {
namespace {

bool belongsToB(const Node* a, const Node* b) {
    return a && b && !a->isEver(BodyType::Dynamic) && b->isEver(BodyType::Dynamic);
}

std::size_t ownerOf(const Occurrences& occurrences, const JointEnds& ends) {
    const auto nodeOf = [&](std::size_t end) { return end == noIndex ? nullptr : occurrences[end].node; };
    return belongsToB(nodeOf(ends.a), nodeOf(ends.b)) ? ends.b : ends.a;
}

std::size_t carrierOf(const Occurrences& occurrences, const JointEnds& ends) {
    const bool isTether = occurrences[ends.joint].node->get(attr::jointType) == JointType::Distance;
    return isTether && ends.b != noIndex ? ends.b : ownerOf(occurrences, ends);
}

bool hasJoints(const Scene& scene) {
    bool found = false;
    scene.nodes().forEach([&](const Node& node) { found = found || node.type == NodeType::Joint; });
    return found;
}

/// Of a Scene or a SceneBuilder that has the hierarchy of the occurrences.
template <class Nodes>
Placement placementAmong(const Nodes& nodes, const Occurrences& occurrences, std::size_t occurrence, double time) {
    return placementAlong(occurrences, occurrence, {},
                          [&](std::size_t step) { return transformAt(*nodes.find(occurrences[step].node->id), time); });
}

} // namespace

std::vector<Path> ownJointsOf(const Scene& scene, std::span<const Path> paths) {
    if (!hasJoints(scene))
        return {};
    const Timeline timeline(scene);
    const Occurrences& occurrences = timeline.occurrences();
    std::unordered_set<std::size_t> tops;
    for (const Path& path : paths)
        tops.insert(occurrences.find(path));
    const auto isTaken = [&](std::size_t index) {
        while (index != noIndex && !tops.contains(index))
            index = occurrences[index].parent;
        return index != noIndex;
    };
    const std::vector<JointEnds> joints = jointsOf(timeline);
    std::unordered_set<NodeId> seen;
    for (const JointEnds& ends : joints)
        if (isTaken(ends.joint))
            seen.insert(occurrences[ends.joint].node->id);
    std::vector<Path> own;
    for (const JointEnds& ends : joints)
        if (isTaken(ownerOf(occurrences, ends)) && seen.insert(occurrences[ends.joint].node->id).second)
            own.push_back(occurrences.pathOf(ends.joint));
    return own;
}

Result<Scene> withOwnJointsMoved(const Timeline& timeline, const Scene& before, const Result<Scene>& after) {
    const std::vector<JointEnds> joints = jointsOf(timeline);
    if (!after || joints.empty())
        return after;
    const Occurrences& occurrences = timeline.occurrences();
    SceneBuilder draft(*after);
    for (const JointEnds& ends : joints) {
        const std::size_t body = carrierOf(occurrences, ends);
        if (body == noIndex || occurrences.inherits(ends.joint, attr::locked))
            continue;
        const double start =
            std::max({spawnOf(occurrences, ends.joint), spawnOf(occurrences, ends.a), spawnOf(occurrences, ends.b)});
        const auto was = [&](std::size_t index) { return placementAmong(before, occurrences, index, start); };
        const auto now = [&](std::size_t index) { return placementAmong(draft, occurrences, index, start); };
        const Placement from = was(body);
        const Placement to = now(body);
        const Pose anchor = was(ends.joint).pose;
        if (from.isFlat() || from.matrix() == to.matrix() || now(ends.joint).pose != anchor)
            continue;
        const Placement oldFrame = now(ends.joint);
        moveRigidly(draft, occurrences[ends.joint].node->id, now(occurrences[ends.joint].parent), start,
                    {to.apply(from.toLocal({anchor.position}).origin),
                     to.pose.rotation * conjugate(from.pose.rotation) * anchor.rotation});
        // A body below its own joint has moved already.
        for (std::size_t above = body; above != noIndex; above = occurrences[above].parent)
            if (occurrences[above].parent == ends.joint)
                rebase(draft.edit(occurrences[above].node->id), oldFrame, now(ends.joint));
    }
    return draft.freeze();
}

Result<Edited> withoutOwnJoints(const Scene& before, const Result<Edited>& edited) {
    ORRERY_TRY(edited);
    std::vector<NodeId> idle;
    edited->scene.nodes().forEach([&](const Node& node) {
        if (node.type != NodeType::Joint || !node.children.empty())
            return;
        const Node* a = before.find(before.node(node.id).get(attr::jointA));
        const Node* b = before.find(before.node(node.id).get(attr::jointB));
        if (const Node* owner = belongsToB(a, b) ? b : a; owner && !edited->scene.find(owner->id))
            idle.push_back(node.id);
    });
    if (idle.empty())
        return edited;
    return removeNodes(edited->scene, idle).map([](Scene rest) { return Edited{std::move(rest)}; });
}

} // namespace orrery
