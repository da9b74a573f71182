#pragma once

#include "recorders/bullet/basics.h"

#include <BulletDynamics/Featherstone/btMultiBody.h>

#include <algorithm>
#include <cmath>

namespace orrery::detail {

// Bullet numbers its rigid bodies privately. An explicit instantiation may name what is private.
struct SerialNumber {
    friend constexpr auto memberOf(SerialNumber) -> int btRigidBody::*;
};

template <int btRigidBody::* Member>
struct SerialNumberMember {
    friend constexpr auto memberOf(SerialNumber) -> int btRigidBody::* { return Member; }
};

template struct SerialNumberMember<&btRigidBody::m_debugBodyId>;

/// Tells an object from an earlier one at the same address.
inline int serialOf(const btCollisionObject* object) {
    if (!object)
        return 0;
    if (const btRigidBody* rigid = btRigidBody::upcast(object))
        return rigid->*memberOf(SerialNumber{});
    return object->getBroadphaseHandle() ? ~object->getBroadphaseHandle()->m_uniqueId : 0;
}

/// What becomes a body: an object of the world, a link of a multibody, or both.
struct Source {
    OrreryKey key = nullptr;
    const btCollisionObject* object = nullptr;
    const btMultiBody* multiBody = nullptr;
    int link = -1; // The base.
    uint32_t family = 0;

    const btRigidBody* rigid() const { return object ? btRigidBody::upcast(object) : nullptr; }
    const btCollisionShape* shape() const { return object ? object->getCollisionShape() : nullptr; }
    btScalar linkMass() const { return link < 0 ? multiBody->getBaseMass() : multiBody->getLink(link).m_mass; }
    btVector3 linkInertia() const {
        return link < 0 ? multiBody->getBaseInertia() : multiBody->getLink(link).m_inertiaLocal;
    }
};

/// Of all that `describeBody` reads.
inline uint64_t traitsOf(const Source& source) {
    Fingerprint traits;
    if (const btCollisionObject* object = source.object) {
        traits.add(object->getCollisionFlags(), object->getFriction(), object->getRestitution(),
                   object->getRollingFriction(), object->getSpinningFriction(), object->getCcdMotionThreshold());
        if (const btBroadphaseProxy* proxy = object->getBroadphaseHandle())
            traits.add(proxy->m_collisionFilterGroup, proxy->m_collisionFilterMask);
    }
    if (const btRigidBody* rigid = source.rigid())
        traits.add(rigid->getInvMass(), rigid->getInvInertiaDiagLocal(), rigid->getLinearFactor(),
                   rigid->getAngularFactor(), rigid->getGravity(), rigid->getLinearDamping(),
                   rigid->getAngularDamping());
    if (const btMultiBody* multiBody = source.multiBody)
        traits.add(source.linkMass(), source.linkInertia(), source.family, multiBody->hasFixedBase(),
                   multiBody->getLinearDamping(), multiBody->getAngularDamping());
    return traits.value();
}

inline OrreryBodyType typeOf(const Source& source) {
    if (source.object && source.object->isKinematicObject())
        return OrreryKinematic;
    if (source.multiBody)
        return source.link < 0 && source.multiBody->hasFixedBase() ? OrreryStatic : OrreryDynamic;
    if (const btRigidBody* rigid = source.rigid())
        return rigid->isStaticObject() || rigid->getInvMass() == 0 ? OrreryStatic : OrreryDynamic;
    return source.object->isStaticObject() ? OrreryStatic : OrreryKinematic;
}

/// Bullet takes that share of the velocity away in each second.
inline double dampingRate(double share) {
    return -std::log(std::max(1 - share, 1e-30));
}

inline uint8_t colourByte(btScalar share) {
    return static_cast<uint8_t>(std::lround(255 * std::clamp<double>(share, 0, 1)));
}

/// Sets bits of `omissions`, as do the next two.
inline void describeSurface(const btCollisionObject& object, OrreryBody& body, unsigned& omissions) {
    const int flags = object.getCollisionFlags();
    body.isTrigger = !object.hasContactResponse();
    body.isCharacter = (flags & btCollisionObject::CF_CHARACTER_OBJECT) != 0;
    body.isContinuous = object.getCcdMotionThreshold() != 0;
    body.friction = object.getFriction();
    body.restitution = object.getRestitution();
    body.rollingFriction = object.getRollingFriction();
    if (const btBroadphaseProxy* proxy = object.getBroadphaseHandle()) {
        body.layers = static_cast<uint32_t>(proxy->m_collisionFilterGroup);
        body.mask = static_cast<uint32_t>(proxy->m_collisionFilterMask);
    }
    if (btVector3 colour; object.getCustomDebugColor(colour))
        body.colour = {colourByte(colour.x()), colourByte(colour.y()), colourByte(colour.z()), 255};
    if (object.getSpinningFriction() != 0 || object.hasAnisotropicFriction() ||
        (flags & btCollisionObject::CF_HAS_CONTACT_STIFFNESS_DAMPING) != 0)
        omissions |= 1U << SpecialFriction;
}

inline void describeMass(const btRigidBody& rigid, const btVector3& gravity, OrreryBody& body, unsigned& omissions) {
    body.mass = 1 / rigid.getInvMass();
    const btVector3& inverse = rigid.getInvInertiaDiagLocal();
    const btScalar largest = inverse[inverse.maxAxis()];
    for (int axis = 0; axis < 3; ++axis) {
        if (largest > 0)
            body.inertia[axis] = 1 / (inverse[axis] > 0 ? inverse[axis] : largest);
        if (rigid.getLinearFactor()[axis] == 0)
            body.locks |= static_cast<uint8_t>(1U << (OrreryX + axis));
        if (rigid.getAngularFactor()[axis] == 0 || inverse[axis] == 0)
            body.locks |= static_cast<uint8_t>(1U << (OrreryAboutX + axis));
    }
    body.damping = dampingRate(rigid.getLinearDamping());
    body.angularDamping = dampingRate(rigid.getAngularDamping());
    const btVector3& own = rigid.getGravity();
    if (own != gravity) {
        const btScalar factor = gravity.length2() > 0 ? own.dot(gravity) / gravity.length2() : 1;
        body.gravityFactor = factor;
        if ((own - gravity * factor).length() > btScalar(1e-4) * own.length())
            omissions |= 1U << OwnGravity;
    }
}

/// All but its name and shape.
inline OrreryBody describeBody(const Source& source, const btVector3& gravity, unsigned& omissions) {
    OrreryBody body = orreryDefaultBody(nullptr, orreryCompound(nullptr, 0), 0);
    body.type = typeOf(source);
    body.family = source.family;
    if (source.object)
        describeSurface(*source.object, body, omissions);
    if (body.type != OrreryDynamic)
        return body;
    if (const btRigidBody* rigid = source.rigid()) {
        describeMass(*rigid, gravity, body, omissions);
        return body;
    }
    body.mass = source.linkMass();
    for (int axis = 0; axis < 3; ++axis)
        body.inertia[axis] = source.linkInertia()[axis];
    body.damping = source.multiBody->getLinearDamping();
    body.angularDamping = source.multiBody->getAngularDamping();
    return body;
}

inline OrreryState stateOf(const btCollisionObject& object) {
    OrreryState state{&object, poseOf(object.getWorldTransform()), {}, {}, false};
    if (const btRigidBody* rigid = btRigidBody::upcast(&object)) {
        state.velocity = vecOf(rigid->getLinearVelocity());
        state.spin = vecOf(rigid->getAngularVelocity());
        state.isAsleep = !rigid->isStaticOrKinematicObject() && rigid->getActivationState() == ISLAND_SLEEPING;
    }
    return state;
}

} // namespace orrery::detail
