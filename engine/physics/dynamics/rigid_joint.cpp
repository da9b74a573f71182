#include "engine/physics/dynamics/rigid_joint.h"

#include "engine/core/portable_math.h"

namespace orrery::rigid {
namespace {

/// The rotation that a joint's frame has in a flat world. A hinge turns in the plane, and a slider moves in it. Any
/// other joint has the axis that is nearest to the plane's normal laid along that.
Quat flatFrame(const JointRules& rules, const Quat& frame) {
    const Mat3 axes = mat3_cast(frame);
    if (rules.movesOnly(AboutZ))
        return axes[2].z < -1e-3 ? Quat(0, 1, 0, 0) : noRotation;
    if (rules.movesOnly(AlongZ)) {
        const Vec2 along = length(Vec2(axes[2])) > 1e-3 ? Vec2(axes[2]) : Vec2(axes[0]);
        return quatFromEuler({0, 90, portable::atan2Degrees(along.y, along.x)});
    }
    const Vec3 nearest = axes[axisOfLargest(abs(Vec3(axes[0].z, axes[1].z, axes[2].z)))];
    const Vec3 normal(0, 0, nearest.z < 0 ? -1 : 1);
    return normalize(Quat(1 + dot(nearest, normal), cross(nearest, normal))) * frame;
}

} // namespace

void JointImpulse::add(const JointImpulse& more) {
    linear += more.linear;
    angular += more.angular;
    for (std::size_t axis = 0; axis < efforts.size(); ++axis)
        efforts[axis] += more.efforts[axis];
}

RigidJoint RigidJoint::of(JointDef def, const Mount& a, const Mount& b) {
    if (a.isFlat) {
        const Pose inA = Pose{Vec3(0), a.tilt} * def.inA;
        const Pose inB = Pose{Vec3(0), b.tilt} * def.inB;
        const Quat frame = flatFrame(def.rules, inB.rotation);
        const Quat twist = Mount{.isFlat = true}.placeOf({Vec3(0), inA.rotation * conjugate(inB.rotation)}).rotation;
        def.inA = {inA.position * Vec3(1, 1, 0), twist * frame};
        def.inB = {inB.position * Vec3(1, 1, 0), frame};
    }
    return {def};
}

bool RigidJoint::isDriven() const {
    for (std::size_t axis = 0; axis < commands.size(); ++axis)
        if (const AxisCommand& command = commands[axis]; command.mode != AxisCommand::Mode::Idle &&
                                                         (command.speed != 0 || command.rate != 0) &&
                                                         def.rules.axes[axis].drive.strength > 0)
            return true;
    return false;
}

std::array<Pose, 2> RigidJoint::framesAt(const Pose& a, const Mount& ofA, const Pose& b, const Mount& ofB) const {
    return {a * Pose{def.inA.position - ofA.centre, def.inA.rotation},
            b * Pose{def.inB.position - ofB.centre, def.inB.rotation}};
}

JointState RigidJoint::stateBetween(const RigidBody& a, const RigidBody& b, double stepSeconds) const {
    const auto [frameA, frameB] = framesAt(a.motion.place, a.build->mount, b.motion.place, b.build->mount);
    const JointGeometry geometry(def.rules, frameA, frameB, def.near);
    const auto velocityOf = [anchor = frameA.position](const RigidBody& body) {
        const auto& [linear, angular] = body.motion.velocity;
        return linear + cross(angular, anchor - body.motion.place.position);
    };
    const Twist apart{velocityOf(a) - velocityOf(b), a.motion.velocity.angular - b.motion.velocity.angular};

    JointState state{.coordinates = geometry.coordinates,
                     .force = total.linear / stepSeconds,
                     .torque = total.angular / stepSeconds,
                     .error = static_cast<float>(errorOf(def.rules, geometry.coordinates)),
                     .holds = true};
    for (std::size_t axis = 0; axis < state.speeds.size(); ++axis) {
        state.speeds[axis] =
            static_cast<float>(dot(geometry.directions[axis], isTurn(axis) ? apart.angular : apart.linear));
        state.efforts[axis] = static_cast<float>(total.efforts[axis] / stepSeconds);
    }
    return state;
}

} // namespace orrery::rigid
