#pragma once

#include "recorders/bullet/basics.h"

#include <cmath>
#include <utility>

namespace orrery::detail {

/// A constraint as a joint. At first its child is the body whose motion Bullet's coordinates measure.
struct Linkage {
    OrreryJoint joint;
    const btRigidBody* child;
    const btRigidBody* parent;
    btTransform inChild;
    btTransform inParent;

    Linkage(OrreryJointKind kind, const btTypedConstraint& constraint, const btTransform& inA, const btTransform& inB)
        : joint(orreryDefaultJoint(kind, nullptr, nullptr)), child(&constraint.getRigidBodyB()),
          parent(&constraint.getRigidBodyA()), inChild(inB), inParent(inA) {}

    bool hasOneAxis() const { return joint.kind == OrreryHingeJoint || joint.kind == OrrerySliderJoint; }

    void turnFrames(const btMatrix3x3& turn) {
        inChild.setBasis(inChild.getBasis() * turn);
        inParent.setBasis(inParent.getBasis() * turn);
    }

    void swapBodies() {
        std::swap(child, parent);
        std::swap(inChild, inParent);
    }

    /// The same joint, seen from its other body. A hinge or a slider keeps the sign of its coordinate.
    void reverse() {
        swapBodies();
        if (hasOneAxis())
            turnFrames(btMatrix3x3(1, 0, 0, 0, -1, 0, 0, 0, -1));
        for (size_t index = 0; joint.kind == OrreryCustomJoint && index < joint.axisCount; ++index)
            negate(joint.axes[index]);
    }

    static void negate(OrreryAxis& axis) {
        axis.least = -std::exchange(axis.most, -axis.least);
        axis.target = -axis.target;
        axis.rest = -axis.rest;
    }

    /// In Bullet, a least above the most is no limit.
    OrreryAxis& addAxis(int name, double least, double most) {
        OrreryAxis& axis = *orreryAxis(&joint, static_cast<OrreryAxisName>(name));
        if (least <= most) {
            axis.least = least > -BT_LARGE_FLOAT / 2 ? least : -HUGE_VAL;
            axis.most = most < BT_LARGE_FLOAT / 2 ? most : HUGE_VAL;
        }
        return axis;
    }
};

inline void drive(OrreryAxis& axis, OrreryDrive kind, double target, double strength) {
    axis.drive = kind;
    axis.target = target;
    axis.strength = strength;
}

/// Bullet's sliders and cones work along X.
inline btMatrix3x3 zAlongX() {
    return {0, 0, 1, 1, 0, 0, 0, 1, 0};
}

inline Linkage hingeLinkage(btHingeConstraint& hinge, double step) {
    Linkage linkage(OrreryHingeJoint, hinge, hinge.getAFrame(), hinge.getBFrame());
    if (!hinge.getUseReferenceFrameA())
        linkage.swapBodies();
    const double least = hinge.getLowerLimit(), most = hinge.getUpperLimit();
    OrreryAxis& axis =
        linkage.addAxis(OrreryAboutZ, least, hinge.hasLimit() && most <= least ? most + SIMD_2_PI : most);
    if (hinge.getEnableAngularMotor())
        drive(axis, OrreryMotor, hinge.getMotorTargetVelocity(), hinge.getMaxMotorImpulse() / step);
    if (hinge.getAngularOnly()) {
        linkage.joint.kind = OrreryCustomJoint;
        for (const int name : {OrreryX, OrreryY, OrreryZ})
            linkage.addAxis(name, 1, -1);
    }
    return linkage;
}

inline Linkage sliderLinkage(btSliderConstraint& slider) {
    Linkage linkage(OrrerySliderJoint, slider, slider.getFrameOffsetA(), slider.getFrameOffsetB());
    linkage.turnFrames(zAlongX());
    OrreryAxis& along = linkage.addAxis(OrreryZ, slider.getLowerLinLimit(), slider.getUpperLinLimit());
    if (slider.getPoweredLinMotor())
        drive(along, OrreryMotor, slider.getTargetLinMotorVelocity(), slider.getMaxLinMotorForce());
    if (!slider.getUseLinearReferenceFrameA())
        linkage.swapBodies();
    if (slider.getLowerAngLimit() != 0 || slider.getUpperAngLimit() != 0) {
        linkage.joint.kind = OrreryCustomJoint;
        OrreryAxis& about = linkage.addAxis(OrreryAboutZ, slider.getLowerAngLimit(), slider.getUpperAngLimit());
        if (slider.getPoweredAngMotor())
            drive(about, OrreryMotor, -slider.getTargetAngMotorVelocity(), slider.getMaxAngMotorForce());
        if (!slider.getUseLinearReferenceFrameA())
            Linkage::negate(about);
    }
    return linkage;
}

inline Linkage coneLinkage(const btConeTwistConstraint& cone) {
    Linkage linkage(OrreryConeJoint, cone, cone.getAFrame(), cone.getBFrame());
    linkage.turnFrames(zAlongX());
    const double swing = btMax(cone.getSwingSpan1(), cone.getSwingSpan2());
    linkage.addAxis(OrreryAboutX, -swing, swing);
    linkage.addAxis(OrreryAboutZ, -cone.getTwistSpan(), cone.getTwistSpan());
    if (cone.isMotorEnabled())
        linkage.joint.missing = "a motor that turns it to a rotation";
    else if (cone.getSwingSpan1() != cone.getSwingSpan2())
        linkage.joint.missing = "a swing that is narrower in one direction";
    return linkage;
}

/// An axis of either of Bullet's constraints with six. Their angles, and the speeds along their axes, are reversed.
struct Freedom {
    double least, most;
    bool hasMotor;
    double speed, strength;
    bool hasServo = false;
    double servoTarget = 0;
    bool hasSpring = false;
    double stiffness = 0, rest = 0, damping = 0;
};

inline Freedom freedomOf(btGeneric6DofConstraint& constraint, int name) {
    if (name >= OrreryAboutX) {
        const btRotationalLimitMotor& about = *constraint.getRotationalLimitMotor(name - OrreryAboutX);
        return {about.m_loLimit, about.m_hiLimit, about.m_enableMotor, about.m_targetVelocity, about.m_maxMotorForce};
    }
    const btTranslationalLimitMotor& along = *constraint.getTranslationalLimitMotor();
    return {along.m_lowerLimit[name], along.m_upperLimit[name], along.m_enableMotor[name],
            -along.m_targetVelocity[name], along.m_maxMotorForce[name]};
}

/// Its springs work by setting its motors.
inline Freedom freedomOf(btGeneric6DofSpringConstraint& constraint, int name) {
    Freedom freedom = freedomOf(static_cast<btGeneric6DofConstraint&>(constraint), name);
    freedom.hasSpring = constraint.isSpringEnabled(name);
    freedom.hasMotor = freedom.hasMotor && !freedom.hasSpring;
    freedom.stiffness = constraint.getStiffness(name);
    freedom.rest = constraint.getEquilibriumPoint(name);
    return freedom;
}

inline Freedom freedomOf(btGeneric6DofSpring2Constraint& constraint, int name) {
    if (name >= OrreryAboutX) {
        const btRotationalLimitMotor2& about = *constraint.getRotationalLimitMotor(name - OrreryAboutX);
        return {about.m_loLimit,         about.m_hiLimit,          about.m_enableMotor,  about.m_targetVelocity,
                about.m_maxMotorForce,   about.m_servoMotor,       about.m_servoTarget,  about.m_enableSpring,
                about.m_springStiffness, about.m_equilibriumPoint, about.m_springDamping};
    }
    const btTranslationalLimitMotor2& along = *constraint.getTranslationalLimitMotor();
    return {along.m_lowerLimit[name],       along.m_upperLimit[name],    along.m_enableMotor[name],
            -along.m_targetVelocity[name],  along.m_maxMotorForce[name], along.m_servoMotor[name],
            along.m_servoTarget[name],      along.m_enableSpring[name],  along.m_springStiffness[name],
            along.m_equilibriumPoint[name], along.m_springDamping[name]};
}

template <class Constraint>
Linkage sixAxisLinkage(btTypedConstraint& typed) {
    auto& constraint = static_cast<Constraint&>(typed);
    Linkage linkage(OrreryCustomJoint, constraint, constraint.getFrameOffsetA(), constraint.getFrameOffsetB());
    for (int name = OrreryX; name <= OrreryAboutZ; ++name) {
        const Freedom freedom = freedomOf(constraint, name);
        if (freedom.least == 0 && freedom.most == 0)
            continue;
        OrreryAxis& axis = linkage.addAxis(name, freedom.least, freedom.most);
        if (freedom.hasMotor)
            drive(axis, freedom.hasServo ? OrreryServo : OrreryMotor,
                  freedom.hasServo ? freedom.servoTarget : freedom.speed, freedom.strength);
        if (freedom.hasSpring) {
            axis.stiffness = freedom.stiffness;
            axis.rest = freedom.rest;
            axis.damping = freedom.damping;
        }
        if (name >= OrreryAboutX)
            Linkage::negate(axis);
    }
    if (linkage.joint.axisCount == 0)
        linkage.joint.kind = OrreryFixedJoint;
    return linkage;
}

/// Bullet gives some strengths as impulses in a step of that length.
inline Linkage linkageOf(btTypedConstraint& constraint, double step) {
    const int type = constraint.getConstraintType();
    switch (type) {
    case POINT2POINT_CONSTRAINT_TYPE: {
        const auto& ball = static_cast<const btPoint2PointConstraint&>(constraint);
        return {OrreryBallJoint, ball, shifted(ball.getPivotInA()), shifted(ball.getPivotInB())};
    }
    case HINGE_CONSTRAINT_TYPE: return hingeLinkage(static_cast<btHingeConstraint&>(constraint), step);
    case SLIDER_CONSTRAINT_TYPE: return sliderLinkage(static_cast<btSliderConstraint&>(constraint));
    case CONETWIST_CONSTRAINT_TYPE: return coneLinkage(static_cast<btConeTwistConstraint&>(constraint));
    case D6_CONSTRAINT_TYPE: return sixAxisLinkage<btGeneric6DofConstraint>(constraint);
    case D6_SPRING_CONSTRAINT_TYPE: return sixAxisLinkage<btGeneric6DofSpringConstraint>(constraint);
    case D6_SPRING_2_CONSTRAINT_TYPE: return sixAxisLinkage<btGeneric6DofSpring2Constraint>(constraint);
    default: {
        Linkage other(OrreryOtherJoint, constraint, btTransform::getIdentity(), btTransform::getIdentity());
        other.joint.missing = type == GEAR_CONSTRAINT_TYPE ? "a gear" : "a constraint of the program's own";
        return other;
    }
    }
}

/// A hinge counts its whole turns on from the `last` coordinate.
inline OrreryReading readingOf(const btTypedConstraint& constraint, const Linkage& linkage, double last) {
    OrreryReading reading = orreryDefaultReading(&constraint);
    const btRigidBody &child = *linkage.child, &parent = *linkage.parent;
    const btTransform moving = child.getWorldTransform() * linkage.inChild;
    const btTransform fixed = parent.getWorldTransform() * linkage.inParent;
    const btVector3 axis = fixed.getBasis().getColumn(2);
    const btVector3 arm = moving.getOrigin() - child.getCenterOfMassPosition();
    if (linkage.joint.kind == OrreryHingeJoint) {
        const btVector3 pointer = moving.getBasis().getColumn(0) * fixed.getBasis();
        reading.coordinate = last + std::remainder(std::atan2(pointer.y(), pointer.x()) - last, 6.283185307179586);
        reading.speed = axis.dot(child.getAngularVelocity() - parent.getAngularVelocity());
    } else if (linkage.joint.kind == OrrerySliderJoint) {
        reading.coordinate = axis.dot(moving.getOrigin() - fixed.getOrigin());
        reading.speed = axis.dot(child.getVelocityInLocalPoint(arm) -
                                 parent.getVelocityInLocalPoint(moving.getOrigin() - parent.getCenterOfMassPosition()));
    }
    if (linkage.hasOneAxis() && linkage.joint.axes[0].drive != OrreryNoDrive)
        reading.target = linkage.joint.axes[0].target;
    if (const btJointFeedback* feedback = constraint.getJointFeedback()) {
        const bool isA = &child == &constraint.getRigidBodyA();
        const btVector3& force = isA ? feedback->m_appliedForceBodyA : feedback->m_appliedForceBodyB;
        reading.force = vecOf(force);
        reading.torque =
            vecOf((isA ? feedback->m_appliedTorqueBodyA : feedback->m_appliedTorqueBodyB) - arm.cross(force));
    }
    return reading;
}

} // namespace orrery::detail
