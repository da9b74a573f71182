#pragma once

#include "recorders/preload/modules/box2d_bodies.h"

/// A joint's child is Box2D's body B.
namespace orrery::preload {

template <class Joint>
void setFrames(OrreryJoint& to, const Joint& joint, double inChild, double inParent) {
    to.inChild = poseOf(joint.GetLocalAnchorB(), inChild);
    to.inParent = poseOf(joint.GetLocalAnchorA(), inParent);
}

template <class Joint>
void setLimits(OrreryAxis& axis, const Joint& joint) {
    if (joint.IsLimitEnabled()) {
        axis.least = joint.GetLowerLimit();
        axis.most = joint.GetUpperLimit();
    }
}

template <class Joint>
void setMotor(OrreryAxis& axis, const Joint& joint, float strength) {
    if (joint.IsMotorEnabled()) {
        axis.drive = OrreryMotor;
        axis.target = joint.GetMotorSpeed();
        axis.strength = strength;
    }
}

template <class Joint>
void setSpring(OrreryAxis& axis, const Joint& joint) {
    axis.stiffness = joint.GetStiffness();
    axis.damping = joint.GetDamping();
}

inline double angleOf(const b2Vec2& direction) {
    return std::atan2(direction.y, direction.x);
}

/// With Z where X was.
inline OrreryTurn slidingAlongX(const OrreryTurn& aboutZ) {
    const double half = std::sqrt(0.5);
    return {-aboutZ.z * half, aboutZ.w * half, aboutZ.z * half, aboutZ.w * half};
}

inline void describe(const b2RevoluteJoint& joint, float rate, OrreryJoint& to, OrreryReading& reading) {
    to.kind = OrreryHingeJoint;
    setFrames(to, joint, 0, joint.GetReferenceAngle());
    OrreryAxis& axis = *orreryAxis(&to, OrreryAboutZ);
    setLimits(axis, joint);
    setMotor(axis, joint, joint.GetMaxMotorTorque());
    reading.coordinate = joint.GetJointAngle();
    reading.speed = joint.GetJointSpeed();
    reading.effort = joint.GetMotorTorque(rate);
}

inline void describe(const b2PrismaticJoint& joint, float rate, OrreryJoint& to, OrreryReading& reading) {
    to.kind = OrrerySliderJoint;
    const double direction = angleOf(joint.GetLocalAxisA());
    setFrames(to, joint, direction - joint.GetReferenceAngle(), direction);
    to.inChild.rotation = slidingAlongX(to.inChild.rotation);
    to.inParent.rotation = slidingAlongX(to.inParent.rotation);
    OrreryAxis& axis = *orreryAxis(&to, OrreryZ);
    setLimits(axis, joint);
    setMotor(axis, joint, joint.GetMaxMotorForce());
    reading.coordinate = joint.GetJointTranslation();
    reading.speed = joint.GetJointSpeed();
    reading.effort = joint.GetMotorForce(rate);
}

inline void describe(const b2DistanceJoint& joint, OrreryJoint& to, OrreryReading& reading) {
    to.kind = OrreryDistanceJoint;
    setFrames(to, joint, 0, 0);
    OrreryAxis& axis = *orreryAxis(&to, OrreryZ);
    const bool isRigid = !(joint.GetMinLength() < joint.GetMaxLength());
    axis.least = isRigid ? joint.GetLength() : joint.GetMinLength();
    if (isRigid || joint.GetMaxLength() < b2_maxFloat)
        axis.most = isRigid ? joint.GetLength() : joint.GetMaxLength();
    axis.rest = joint.GetLength();
    if (!isRigid)
        setSpring(axis, joint);
    reading.coordinate = joint.GetCurrentLength();
}

inline void describe(const b2WeldJoint& joint, OrreryJoint& to) {
    to.kind = joint.GetStiffness() > 0 ? OrreryCustomJoint : OrreryFixedJoint;
    setFrames(to, joint, 0, joint.GetReferenceAngle());
    if (to.kind == OrreryCustomJoint)
        setSpring(*orreryAxis(&to, OrreryAboutZ), joint);
}

inline void describe(const b2WheelJoint& joint, OrreryJoint& to) {
    to.kind = OrreryCustomJoint;
    setFrames(to, joint, angleOf(joint.GetLocalAxisA()), angleOf(joint.GetLocalAxisA()));
    setLimits(*orreryAxis(&to, OrreryX), joint);
    setSpring(*orreryAxis(&to, OrreryX), joint);
    setMotor(*orreryAxis(&to, OrreryAboutZ), joint, joint.GetMaxMotorTorque());
}

inline const char* whatIs(b2JointType type) {
    return type == e_pulleyJoint     ? "a pulley"
           : type == e_mouseJoint    ? "a pull towards the mouse"
           : type == e_gearJoint     ? "a gear"
           : type == e_frictionJoint ? "friction between its bodies"
                                     : "a motor that holds an offset";
}

struct Anchors {
    b2Vec2 inChild, inParent;
};

inline Anchors anchorsOf(b2Joint& joint) {
    return {joint.GetBodyB()->GetLocalPoint(joint.GetAnchorB()), joint.GetBodyA()->GetLocalPoint(joint.GetAnchorA())};
}

/// A joint that is only shown stays at `anchors`. The rate is that of the step just taken, or 0 before the first.
inline OrreryJoint describeJoint(b2Joint& joint, const Anchors& anchors, float rate, OrreryReading& reading) {
    OrreryJoint to = orreryDefaultJoint(OrreryOtherJoint, joint.GetBodyB(), joint.GetBodyA());
    to.collides = joint.GetCollideConnected();
    const b2JointType type = joint.GetType();
    if (type == e_revoluteJoint) {
        describe(static_cast<b2RevoluteJoint&>(joint), rate, to, reading);
    } else if (type == e_prismaticJoint) {
        describe(static_cast<b2PrismaticJoint&>(joint), rate, to, reading);
    } else if (type == e_distanceJoint) {
        describe(static_cast<b2DistanceJoint&>(joint), to, reading);
    } else if (type == e_weldJoint) {
        describe(static_cast<b2WeldJoint&>(joint), to);
    } else if (type == e_wheelJoint) {
        describe(static_cast<b2WheelJoint&>(joint), to);
    } else {
        to.inChild = poseOf(anchors.inChild, 0);
        to.inParent = poseOf(anchors.inParent, 0);
        to.missing = whatIs(type);
    }
    to.targetIsRead = type == e_revoluteJoint || type == e_prismaticJoint;
    if (to.targetIsRead && to.axes[0].drive != OrreryNoDrive)
        reading.target = to.axes[0].target;
    if (rate > 0) {
        reading.force = vecOf(joint.GetReactionForce(rate));
        reading.torque = {0, 0, joint.GetReactionTorque(rate)};
    }
    return to;
}

} // namespace orrery::preload
