#include "engine/authoring/rigs/socket.h"

#include "engine/authoring/rigs/rounding.h"
#include "engine/core/portable_math.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"

namespace orrery::ragdoll {
namespace {

constexpr double widestTurn = 170;

double twistOf(const Quat& turn) {
    const double sign = turn.w < 0 ? -1 : 1;
    return 2 * portable::atan2Degrees(sign * turn.z, sign * turn.w);
}

double hingeAngleOf(const Quat& turn) {
    const Vec3 limb = turn * unitAxis(0);
    const double angle = portable::atan2Degrees(limb.y, limb.x);
    return angle < -120 ? angle + 360 : angle;
}

} // namespace

Socket Socket::of(const Node& joint, const Placement& limb, const Placement& parent) {
    const Quat axes = parent.child(transformAt(joint, 0.0)).pose.rotation;
    return {joint.get(attr::jointType),
            conjugate(limb.pose.rotation) * axes * joint.get(attr::jointStartRotation),
            conjugate(parent.pose.rotation) * axes,
            joint.get(attr::jointSwingLimit),
            {joint.get(attr::jointMinAngle), joint.get(attr::jointMaxAngle)}};
}

void Socket::widenFor(std::span<const Quat> turns) {
    const auto inJoint = [&](const Quat& limb) { return conjugate(onParent) * limb * onLimb; };
    // A cone grows on one side only, so that a raised arm does not let it bend as far backwards.
    for (const Quat& limb : turns.first(type == JointType::Cone ? turns.size() : 0)) {
        const Vec3 axis = inJoint(limb) * unitAxis(2);
        const double lean = length(Vec2(axis));
        if (const double excess = portable::atan2Degrees(lean, axis.z) - swing; excess > 0 && lean > 1e-9) {
            onParent = normalize(onParent * rotationAbout(Vec3(-axis.y, axis.x, 0) / lean, excess / 2));
            swing += excess / 2;
        }
    }
    swing = std::min(swing, attr::jointSwingLimit.range.max);
    for (const Quat& limb : turns) {
        const double angle = type == JointType::Hinge ? hingeAngleOf(inJoint(limb))
                                                      : std::clamp(twistOf(inJoint(limb)), -widestTurn, widestTurn);
        turn = {std::min(turn.min, angle), std::max(turn.max, angle)};
    }
}

void Socket::seat(Node& joint, const Placement& limb, const Placement& parent, const Pose& limp) const {
    Quat held = onLimb;
    if (type == JointType::Hinge) {
        const double angle = hingeAngleOf(conjugate(onParent) * limp.rotation * onLimb);
        held = conjugate(limp.rotation) * onParent * rotationAbout(unitAxis(2), angle);
    } else if (type == JointType::Fixed) {
        held = conjugate(limp.rotation) * onParent;
    }
    const Transform local = parent.localOf({parent.pose * Pose{limp.position, onParent}, parent.stretch});
    joint.set(attr::position, rounded(local.position, 5));
    joint.set(attr::rotation, anglesOf(local.rotation));
    const Pose start = parent.child(transformAt(joint, 0.0)).pose.inverse() * limb.pose * Pose{Vec3(0), held};
    const bool isAway = length(start.position) > 1e-4 * length(limp.position);
    joint.set(attr::jointStartOffset, isAway ? rounded(start.position, 4) : Vec3(0));
    joint.set(attr::jointStartRotation, anglesOf(start.rotation));
    joint.set(attr::jointType, toValue(type));
    if (type == JointType::Cone)
        joint.set(attr::jointSwingLimit, std::ceil(swing - 0.05));
    if (type == JointType::Cone || type == JointType::Hinge) {
        joint.set(attr::jointMinAngle, std::floor(turn.min + 0.05));
        joint.set(attr::jointMaxAngle, std::ceil(turn.max - 0.05) + 0.0);
    }
}

} // namespace orrery::ragdoll
