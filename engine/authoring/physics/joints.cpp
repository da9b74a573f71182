#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/core/portable_math.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/joint_kinds.h"

namespace orrery {
namespace {

/// One or two occurrences of one world, a dynamic one first.
Result<std::vector<std::size_t>> endsOf(const Occurrences& occurrences, std::span<const Path> bodies) {
    const Scene& scene = occurrences.scene();
    if (bodies.empty() || bodies.size() > 2)
        return fail("select two bodies to join, or one to join to the world");
    std::vector<std::size_t> ends;
    for (const Path& path : bodies) {
        ORRERY_TRY(checkNodePath(scene, path));
        if (!scene.node(path.back()).collides())
            return fail("{} has no body for a joint to hold; make it dynamic or static first",
                        quotedName(scene, path.back()));
        ends.push_back(occurrences.find(path));
    }
    const WorldId first = worldAt(scene, bodies.front());
    if (const WorldId last = worldAt(scene, bodies.back()); last != first)
        return fail("a joint cannot reach from the world {} into {}", worldName(scene, first), worldName(scene, last));
    if (ends.size() == 2 && bodies.front().back() == bodies.back().back())
        return fail("both bodies are the node {}; make one unique first", quotedName(scene, bodies.front().back()));
    const auto isDynamic = [&](std::size_t end) { return occurrences[end].node->isEver(BodyType::Dynamic); };
    if (std::ranges::stable_partition(ends, isDynamic).size() == ends.size())
        return fail("a joint needs a dynamic body to hold");
    return ends;
}

/// A parent in the bodies' world from which their IDs mean these occurrences. What holds both is best, since the joint
/// is then copied and linked with them.
Result<Path> homeFor(const Occurrences& occurrences, std::span<const std::size_t> ends) {
    const auto [first, last] = std::ranges::minmax(ends);
    std::size_t common = occurrences[first].parent;
    while (common != noIndex && occurrences[common].end <= last)
        common = occurrences[common].parent;
    for (const std::size_t home : {common, occurrences[first].parent, occurrences[last].parent, first, last}) {
        const auto isMeant = [&](std::size_t end) {
            return occurrences.nearest(home, occurrences.ofNode(occurrences[end].node->id)) == end;
        };
        const std::size_t root = home == noIndex ? noIndex : occurrences[home].rootFor(occurrences[first].isFlat);
        if (root == occurrences[first].physicsRoot && std::ranges::all_of(ends, isMeant))
            return occurrences.pathOf(home);
    }
    return fail("a joint could not tell these bodies from their other paths; make one unique first");
}

double spawnOf(const Scene& scene, const Path& path) {
    double spawn = 0;
    for (const NodeId id : path)
        spawn = std::max(spawn, scene.node(id).get(attr::spawn));
    return spawn;
}

/// Of a body's shapes in the frame of its world, or just its origin.
Bounds boundsIn(const Pose& world, const Tableau& start, std::size_t body) {
    Bounds bounds;
    for (const Surface& surface : start.timeline->surfacesBelow(body)) {
        const Placement& placement = start.placements[surface.occurrence];
        if (coveringBody(start.timeline->occurrences(), surface.occurrence) == body)
            bounds.add(surface.shape.boundsAt({world.inverse() * placement.pose, placement.stretch}));
    }
    if (bounds.isEmpty())
        bounds.add(world.inverse().apply(start.placements[body].pose.position));
    return bounds;
}

/// Turns Z onto a direction.
Quat aimedAlong(const Vec3& direction) {
    const double level = length(Vec2(direction.x, direction.z));
    return quatFromEuler(
        {-portable::atan2Degrees(direction.y, level), portable::atan2Degrees(direction.x, direction.z), 0});
}

/// In the frame of the world. With the world as the other end, both bounds are those of the one body.
Pose anchorFor(const JointKind& kind, const Bounds& a, const Bounds& b, bool isToWorld, bool isFlat) {
    // The middle of their overlap, or of the gap between them.
    Pose anchor{(max(a.min, b.min) + min(a.max, b.max)) / 2.0};
    if (isToWorld && kind.turns == Axes::XYZ)
        anchor.position.y = a.max.y;
    if (kind.slides != Axes::Z)
        return anchor;
    const Vec3 apart = (a.centre() - anchor.position) * Vec3(1, 1, isFlat ? 0 : 1);
    const bool hasLine = length(apart) > 1e-6 * a.radius();
    anchor.rotation = aimedAlong(hasLine ? apart : unitAxis(kind.type == JointType::Spring ? 1 : 0));
    return anchor;
}

} // namespace

Result<Edited> addJoint(const Scene& scene, std::span<const Path> bodies, const JointKind& kind) {
    const auto timeline = std::make_shared<const Timeline>(scene);
    const Occurrences& occurrences = timeline->occurrences();
    const auto ends = endsOf(occurrences, bodies);
    ORRERY_TRY(ends);
    const auto home = homeFor(occurrences, *ends);
    ORRERY_TRY(home);

    const Occurrence& a = occurrences[ends->front()];
    const Tableau start = timeline->at(std::max(spawnOf(scene, bodies.front()), spawnOf(scene, bodies.back())));
    const Pose world = start.placementOf(a.physicsRoot).pose;
    const Pose anchor = anchorFor(kind, boundsIn(world, start, ends->front()), boundsIn(world, start, ends->back()),
                                  ends->size() == 1, a.isFlat);
    const Placement parent = start.placementOf(occurrences.find(*home));

    Node joint(std::string(kind.label), NodeType::Joint);
    joint.set(attr::position, round(parent.localOf({world * anchor}).position * 1e6) / 1e6 + 0.0);
    joint.set(attr::rotation, rotationLike(Vec3(0), conjugate(parent.pose.rotation) * (world * anchor).rotation));
    joint.set(attr::jointType, toValue(kind.type));
    joint.set(attr::jointA, numberOf(a.node->id));
    if (ends->size() == 2)
        joint.set(attr::jointB, numberOf(occurrences[ends->back()].node->id));
    return addNode(scene, std::move(joint), *home);
}

} // namespace orrery
