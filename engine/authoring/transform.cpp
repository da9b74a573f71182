#include "engine/authoring/transform.h"

#include "engine/authoring/joints/own_joints.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/movers.h"
#include "engine/scene/attributes/transform.h"

namespace orrery {
namespace {

template <class Change>
Result<Scene> changeEach(const Tableau& tableau, std::span<const Path> paths, const Keying& keying,
                         const Change& change) {
    return moveNodes(*tableau.timeline, paths, keying, OwnJoints::Follow,
                     [&](SceneBuilder& draft, std::span<const Mover> movers) {
                         for (const Mover& mover : movers)
                             change(draft, mover);
                     });
}

Value rotationValue(const SceneBuilder& draft, const Mover& mover) {
    return editableValue(*draft.find(mover.path.back()), attr::rotation, mover.keying.time);
}

void turnTo(SceneBuilder& draft, const Mover& mover, const Quat& rotation) {
    mover.set(draft, attr::rotation, rotationLike(rotationValue(draft, mover), rotation));
}

void mapOrigin(SceneBuilder& draft, const Mover& mover, const Vec3& pivot, const Mat3& map) {
    const Vec3 arm = mover.frame.placement().pose.position - pivot;
    mover.moveBy(draft, map * arm - arm);
}

/// Which of a node's axes to negate so that a mirroring leaves it least to turn. `axes` have unit length.
Vec3 signsUnder(const Mat3& mirror, const Mat3& axes) {
    Vec3 signs(1);
    int leastSure = 0;
    const Mat3 kept = transpose(axes) * mirror * axes;
    for (int axis = 0; axis < 3; ++axis) {
        signs[axis] = kept[axis][axis] < 0 ? -1 : 1;
        if (std::abs(kept[axis][axis]) < std::abs(kept[leastSure][leastSure]))
            leastSure = axis;
    }
    if (signs.x * signs.y * signs.z * determinant(mirror) < 0)
        signs[leastSure] *= -1;
    return signs;
}

} // namespace

Placement editablePlacement(const Tableau& tableau, std::size_t occurrence) {
    const Scene& scene = tableau.timeline->scene();
    const Path path = tableau.timeline->occurrences().pathOf(occurrence);
    if (!tableau.time || std::ranges::none_of(path, [&](NodeId id) { return scene.node(id).isMovedByPhysics(); }))
        return tableau.placementOf(occurrence);
    return posedPlacementOf(*tableau.timeline, occurrence, *tableau.time);
}

Result<Scene> translate(const Tableau& tableau, std::span<const Path> paths, const Vec3& sceneDelta,
                        const Keying& keying) {
    return changeEach(tableau, paths, keying,
                      [&](SceneBuilder& draft, const Mover& mover) { mover.moveBy(draft, sceneDelta); });
}

Result<Scene> rotate(const Tableau& tableau, std::span<const Path> paths, const Vec3& pivot, const Vec3& axis,
                     double degrees, const Keying& keying) {
    constexpr double mostDegrees = 360'000;
    constexpr double degreesPerStep = 20;
    const Vec3 unit = normalize(axis);
    if (!isFinite(unit))
        return fail("a rotation needs an axis that is not zero");
    if (!(std::abs(degrees) <= mostDegrees))
        return fail("a rotation must be at most {} degrees", mostDegrees);
    const int steps = static_cast<int>(std::ceil(std::abs(degrees) / degreesPerStep));
    return changeEach(tableau, paths, keying, [&](SceneBuilder& draft, const Mover& mover) {
        mapOrigin(draft, mover, pivot, mat3_cast(rotationAbout(unit, degrees)));
        Value value = rotationValue(draft, mover);
        for (int step = 1; step <= steps; ++step)
            value = rotationLike(value, mover.frame.rotationTurnedBy(rotationAbout(unit, degrees * step / steps)));
        mover.set(draft, attr::rotation, value);
    });
}

Result<Scene> scale(const Tableau& tableau, std::span<const Path> paths, const Vec3& pivot, const Quat& axes,
                    const Vec3& factors, const Keying& keying) {
    if (!isFinite(factors))
        return fail("scale factors must be finite");
    const auto along = [&](const Vec3& amounts) {
        return mat3_cast(axes) * diagonal(amounts) * transpose(mat3_cast(axes));
    };
    const Mat3 stretch = along(factors);
    const Mat3 mirror = along(mix(Vec3(1), Vec3(-1), lessThan(factors, Vec3(0))));
    return changeEach(tableau, paths, keying, [&](SceneBuilder& draft, const Mover& mover) {
        mapOrigin(draft, mover, pivot, stretch);
        const Mat3 outer = mover.frame.parent.linear();
        const Mat3 own = outer * mat3_cast(mover.frame.local.rotation);
        const Mat3 directions(normalize(own[0]), normalize(own[1]), normalize(own[2]));
        const Mat3 stretched = stretch * directions;
        Vec3 growth = tidied({length(stretched[0]), length(stretched[1]), length(stretched[2])});
        if (smallest(factors) < 0) {
            const Vec3 signs = signsUnder(mirror, directions);
            growth *= signs;
            turnTo(draft, mover, rotationOf(inverse(outer) * mirror * own * diagonal(signs)));
        }
        if (growth != Vec3(1))
            mover.set(draft, attr::scale, tidied(mover.frame.local.scale * growth));
    });
}

Result<Scene> setScenePose(const Tableau& tableau, const Path& path, const Pose& pose, const Keying& keying) {
    return changeEach(tableau, {&path, 1}, keying, [&](SceneBuilder& draft, const Mover& mover) {
        const Pose before = mover.frame.placement().pose;
        mover.moveBy(draft, pose.position - before.position);
        turnTo(draft, mover, mover.frame.rotationTurnedBy(pose.rotation * conjugate(before.rotation)));
    });
}

Result<Scene> setTransformValues(const Timeline& timeline, std::span<const NodeId> nodes,
                                 const AttributeInfo& attribute, const std::function<Value(const Value&)>& change,
                                 const Keying& keying) {
    const Scene& scene = timeline.scene();
    const auto typed = withOwnJointsMoved(timeline, scene, setValues(scene, nodes, attribute, change, keying));
    if (!typed || timeline.shifts().empty())
        return typed;
    // The new values would also move what these nodes pose, so only they are taken from there.
    const ShownScene shown(timeline);
    const ShownScene typedShown(*Timeline::of(*typed, &timeline));
    SceneBuilder draft(shown.scene());
    for (const NodeId id : nodes)
        draft.edit(id) = typedShown.scene().node(id);
    return shown.restore(withOwnJointsMoved(timeline, shown.scene(), draft.freeze()), &*typed);
}

} // namespace orrery
