#pragma once

#include "recorders/bullet/constraints.h"

#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyFixedConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointLimitConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletDynamics/Featherstone/btMultiBodyPoint2Point.h>
#include <BulletDynamics/Featherstone/btMultiBodySliderConstraint.h>

#include <optional>
#include <string>
#include <vector>

namespace orrery::detail {

/// Link -1 is the base, here and below.
inline const btCollisionObject* colliderOf(const btMultiBody& body, int link) {
    return link < 0 ? body.getBaseCollider() : body.getLink(link).m_collider;
}

inline OrreryKey keyOf(const btMultiBody& body, int link) {
    if (const btCollisionObject* collider = colliderOf(body, link))
        return collider;
    return link < 0 ? static_cast<OrreryKey>(&body) : &body.getLink(link);
}

/// Bullet never reads these names, so they may have been freed. What does not look like one is left out.
inline std::string plausibleName(const char* text) {
    constexpr size_t longest = 100;
    size_t size = 0;
    while (text && size < longest && static_cast<unsigned char>(text[size]) >= ' ')
        ++size;
    return text && size < longest && text[size] == 0 ? std::string(text, size) : std::string();
}

struct LinkMotion {
    btTransform pose;
    btVector3 velocity, spin;
};

/// Of the base and then each link. Joints have no speeds until the program has finished the multibody.
inline void findLinkMotions(const btMultiBody& body, bool isFinished, std::vector<LinkMotion>& motions) {
    motions.assign(static_cast<size_t>(body.getNumLinks()) + 1,
                   {body.getBaseWorldTransform(), body.getBaseVel(), body.getBaseOmega()});
    for (int index = 0; index < body.getNumLinks(); ++index) {
        const btMultibodyLink& link = body.getLink(index);
        const LinkMotion parent = motions[static_cast<size_t>(link.m_parent + 1)];
        const btMatrix3x3 basis = parent.pose.getBasis() * btMatrix3x3(link.m_cachedRotParentToThis.inverse());
        const btVector3 offset = basis * link.m_cachedRVector;
        LinkMotion& motion = motions[static_cast<size_t>(index) + 1];
        motion = {btTransform(basis, parent.pose.getOrigin() + offset), parent.velocity + parent.spin.cross(offset),
                  parent.spin};
        for (int freedom = 0; isFinished && freedom < link.m_dofCount; ++freedom) {
            const btScalar speed = body.getJointVelMultiDof(index)[freedom];
            motion.spin += basis * link.getAxisTop(freedom) * speed;
            motion.velocity += basis * link.getAxisBottom(freedom) * speed;
        }
    }
}

struct MotorFields : btMultiBodyJointMotor {
    using btMultiBodyJointMotor::m_data;
    using btMultiBodyJointMotor::m_desiredPosition;
    using btMultiBodyJointMotor::m_desiredVelocity;
    using btMultiBodyJointMotor::m_kp;
};

/// The constraints that act on a link's own joint.
struct LinkControls {
    const btMultiBodyJointLimitConstraint* limit = nullptr;
    const btMultiBodyJointMotor* motor = nullptr;
};

/// The joint between a link and its parent.
inline OrreryJoint jointOfLink(const btMultiBody& body, int index, const LinkControls& controls, double step) {
    const btMultibodyLink& link = body.getLink(index);
    OrreryJoint joint = orreryDefaultJoint(OrreryFixedJoint, keyOf(body, index), keyOf(body, link.m_parent));
    joint.collides =
        body.hasSelfCollision() && (link.m_flags & (BT_MULTIBODYLINKFLAGS_DISABLE_PARENT_COLLISION |
                                                    BT_MULTIBODYLINKFLAGS_DISABLE_ALL_PARENT_COLLISION)) == 0;
    btMatrix3x3 basis = btMatrix3x3::getIdentity();
    if (link.m_jointType == btMultibodyLink::eSpherical) {
        joint.kind = OrreryBallJoint;
    } else if (link.m_jointType == btMultibodyLink::ePlanar) {
        joint.kind = OrreryCustomJoint;
        basis = basisAlong(link.getAxisTop(0));
        for (const OrreryAxisName name : {OrreryX, OrreryY, OrreryAboutZ})
            orreryAxis(&joint, name);
    } else if (link.m_dofCount == 1) {
        const bool turns = link.m_jointType == btMultibodyLink::eRevolute;
        joint.kind = turns ? OrreryHingeJoint : OrrerySliderJoint;
        joint.targetIsRead = true;
        basis = basisAlong(turns ? link.getAxisTop(0) : link.getAxisBottom(0));
        OrreryAxis& axis = *orreryAxis(&joint, turns ? OrreryAboutZ : OrreryZ);
        if (controls.limit && controls.limit->getLowerBound() <= controls.limit->getUpperBound()) {
            axis.least = controls.limit->getLowerBound();
            axis.most = controls.limit->getUpperBound();
        }
        if (const btMultiBodyJointMotor* motor = controls.motor) {
            const bool isServo = motor->*&MotorFields::m_kp != 0;
            drive(axis, isServo ? OrreryServo : OrreryMotor,
                  isServo ? motor->*&MotorFields::m_desiredPosition : motor->*&MotorFields::m_desiredVelocity,
                  motor->getMaxAppliedImpulse() / step);
        }
    }
    joint.inChild = poseOf(btTransform(basis, -link.m_dVector));
    joint.inParent = poseOf(btTransform(btMatrix3x3(link.m_zeroRotParentToThis.inverse()) * basis, link.m_eVector));
    return joint;
}

/// Of a hinge or a slider, after a step of that length.
inline OrreryReading readingOfLink(const btMultiBody& body, int index, const OrreryJoint& joint,
                                   const LinkControls& controls, double step) {
    OrreryReading reading = orreryDefaultReading(&body.getLink(index));
    reading.coordinate = body.getJointPos(index);
    reading.speed = body.getJointVel(index);
    reading.effort = body.getJointTorque(index);
    if (controls.motor) {
        reading.target = joint.axes[0].target;
        if (const auto& impulses = controls.motor->*&MotorFields::m_data; impulses.size() > 0)
            reading.effort += impulses[0] / step;
    }
    return reading;
}

template <class Constraint>
struct TieFields : Constraint {
    using Constraint::m_pivotInA;
    using Constraint::m_rigidBodyB;
};

/// A constraint that ties a link to another body.
struct Tie {
    OrreryJointKind kind;
    btTransform inLink, inOther;
    const btRigidBody* rigid; // The other body, unless that is a link or the world.
};

template <class Constraint>
Tie tieOf(OrreryJointKind kind, const Constraint& constraint, const btMatrix3x3& inLink, const btMatrix3x3& inOther) {
    return {kind, btTransform(inLink, constraint.*&TieFields<Constraint>::m_pivotInA),
            btTransform(inOther, constraint.getPivotInB()), constraint.*&TieFields<Constraint>::m_rigidBodyB};
}

inline std::optional<Tie> tieOf(const btMultiBodyConstraint& constraint) {
    switch (constraint.getConstraintType()) {
    case MULTIBODY_CONSTRAINT_POINT_TO_POINT:
        return tieOf(OrreryBallJoint, static_cast<const btMultiBodyPoint2Point&>(constraint),
                     btMatrix3x3::getIdentity(), btMatrix3x3::getIdentity());
    case MULTIBODY_CONSTRAINT_FIXED: {
        const auto& fixed = static_cast<const btMultiBodyFixedConstraint&>(constraint);
        return tieOf(OrreryFixedJoint, fixed, fixed.getFrameInA(), fixed.getFrameInB());
    }
    case MULTIBODY_CONSTRAINT_SLIDER: {
        const auto& slider = static_cast<const btMultiBodySliderConstraint&>(constraint);
        const btMatrix3x3 along = basisAlong(slider.getJointAxis());
        return tieOf(OrrerySliderJoint, slider, along, slider.getFrameInB() * slider.getFrameInA().transpose() * along);
    }
    default: return std::nullopt;
    }
}

} // namespace orrery::detail
