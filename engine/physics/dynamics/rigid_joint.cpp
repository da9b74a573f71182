#include "engine/physics/dynamics/rigid_joint.h"

#include "engine/core/portable_math.h"

namespace orrery::rigid {
namespace {

/// The rotation that a joint's frames have in a flat world, after any about Z. Its Z axis is the joint's.
Quat flatFrame(JointForm form, const Quat& frame) {
    const Vec3 axis = frame * Vec3(0, 0, 1);
    if (form != JointForm::Sliding)
        return axis.z < -1e-3 ? Quat(0, 1, 0, 0) : noRotation;
    const Vec2 along = length(Vec2(axis)) > 1e-3 ? Vec2(axis) : Vec2(frame * Vec3(1, 0, 0));
    return quatFromEuler({0, 90, portable::atan2Degrees(along.y, along.x)});
}

} // namespace

RigidJoint RigidJoint::of(JointDef def, const Mount& a, const Mount& b) {
    if (a.isFlat) {
        const Pose inA = Pose{Vec3(0), a.tilt} * def.inA;
        const Pose inB = Pose{Vec3(0), b.tilt} * def.inB;
        const Quat frame = flatFrame(def.form(), inB.rotation);
        const Quat twist = Mount{.isFlat = true}.placeOf({Vec3(0), inA.rotation * conjugate(inB.rotation)}).rotation;
        def.inA = {inA.position * Vec3(1, 1, 0), twist * frame};
        def.inB = {inB.position * Vec3(1, 1, 0), frame};
    }
    return {def};
}

Coordinates RigidJoint::coordinatesAt(const Pose& a, const Pose& b) const {
    const Quat back = conjugate(b.rotation);
    const Vec3 offset = back * (a.position - b.position);
    if (def.form() == JointForm::Ball)
        return {offset.x, offset.y, offset.z};
    const Quat turn = back * a.rotation;
    const Vec3 axis = turn * Vec3(0, 0, 1);
    const double degrees = 2 * portable::atan2Degrees(turn.z, turn.w);
    const double twist = degrees - 360 * std::round((degrees - glm::degrees(angle)) / 360);
    return {offset.x, offset.y, offset.z, -axis.y, axis.x, glm::radians(twist)};
}

} // namespace orrery::rigid
