#include "engine/physics/backends/bullet/bullet_body.h"

#include "engine/core/portable_math.h"
#include "engine/physics/backends/bullet/conversions.h"

#include <LinearMath/btTransformUtil.h>

#include <numbers>

namespace orrery {
namespace {

/// In metres and in radians per second.
constexpr double idleSpeedWhenHeld = 0.05;
constexpr double idleSpeedWhenFree = 0.001;
constexpr double secondsToFallAsleep = 2;

double decay(double rate, double seconds) {
    return portable::exp2(-rate * seconds * std::numbers::log2e);
}

btVector3 freeAxes(Axes locked) {
    const auto factor = [&](int axis) { return includes(locked, axis) ? 0.0 : 1.0; };
    return {factor(0), factor(1), factor(2)};
}

/// Takes out what a torque about each locked axis would undo. Merely zeroing the spin about it, as Bullet's angular
/// factor does, is right only if it is a principal axis.
btMatrix3x3 withLocks(btMatrix3x3 inverseInertia, Axes locked) {
    for (int axis = 0; axis < 3; ++axis) {
        const btVector3 response = inverseInertia[axis];
        if (!includes(locked, axis) || response[axis] <= 0)
            continue;
        for (int row = 0; row < 3; ++row) {
            inverseInertia[row] -= response * (response[row] / response[axis]);
            inverseInertia[row][axis] = 0;
        }
        inverseInertia[axis].setZero();
    }
    return inverseInertia;
}

btRigidBody::btRigidBodyConstructionInfo constructionOf(const BulletBody::Details& details) {
    const double mass = details.properties.type == BodyType::Dynamic ? details.properties.mass : 0;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, details.shape->shape(),
                                                  details.shape->inertiaPerKilogram() * mass);
    info.m_friction = details.properties.friction;
    info.m_restitution = details.properties.restitution;
    return info;
}

} // namespace

BulletBody::Saved BulletBody::starting(std::size_t index, const BodyProperties& properties,
                                       const std::shared_ptr<const Collider>& collider, const BodyState& start) {
    const bool dynamic = properties.type == BodyType::Dynamic;
    Saved saved{{.index = index,
                 .properties = properties,
                 .shape = BulletShape::of(collider, dynamic),
                 .sleeping = dynamic && start.sleeping}};
    saved.transform = toBullet(start.pose * saved.details.shape->massPose());
    if (dynamic && !start.sleeping) {
        saved.velocity = toBullet(start.velocity) * freeAxes(properties.lockedPosition);
        saved.spin = toBullet(start.angularVelocity) * freeAxes(properties.lockedRotation);
    }
    return saved;
}

BulletBody::BulletBody(const Saved& saved) : btRigidBody(constructionOf(saved.details)), details_(saved.details) {
    const int kind = isDynamic() ? 0 : properties().type == BodyType::Static ? CF_STATIC_OBJECT : CF_KINEMATIC_OBJECT;
    const bool hasInnerEdges = getCollisionShape()->getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE;
    setCollisionFlags(kind | (hasInnerEdges ? CF_CUSTOM_MATERIAL_CALLBACK : 0));
    setLinearFactor(freeAxes(properties().lockedPosition));
    if (properties().lockedRotation != Axes::None)
        setFlags(0); // Bullet's gyroscopic term knows nothing of locks.
    if (properties().restitution > 0)
        setContactProcessingThreshold(0); // A contact that is solved before it touches swallows the bounce.
    place(saved.transform);
    setLinearVelocity(saved.velocity);
    setAngularVelocity(saved.spin);
}

BodyState BulletBody::state() const {
    return {fromBullet(getWorldTransform()) * details_.shape->massPose().inverse(), fromBullet(getLinearVelocity()),
            fromBullet(getAngularVelocity()), details_.sleeping};
}

btTransform BulletBody::frameOf(const Pose& inNode) const {
    return getWorldTransform() * toBullet(details_.shape->massPose().inverse() * inNode);
}

/// Bullet's own integrator turns a body by 45 degrees a step at most.
btTransform BulletBody::frameAfter(double seconds) const {
    btTransform frame = getWorldTransform();
    frame.getOrigin() += getLinearVelocity() * seconds;
    if (const double spin = getAngularVelocity().length(); spin > 0)
        frame.setRotation(
            (btQuaternion(getAngularVelocity() / spin, spin * seconds) * frame.getRotation()).normalized());
    return frame;
}

bool BulletBody::isDrowsy() const {
    return details_.sleeping || details_.idleSeconds > secondsToFallAsleep;
}

void BulletBody::wake() {
    details_.sleeping = false;
    details_.idleSeconds = 0;
}

void BulletBody::sleep() {
    details_.sleeping = true;
    place(getWorldTransform());
    setLinearVelocity({0, 0, 0});
    setAngularVelocity({0, 0, 0});
}

void BulletBody::push(const btVector3& linear, const btVector3& angular) {
    setVelocities(getLinearVelocity() + linear * getInvMass(),
                  getAngularVelocity() + getInvInertiaTensorWorld() * angular);
}

void BulletBody::setVelocities(const btVector3& linear, const btVector3& angular) {
    const btVector3 velocity = linear * getLinearFactor();
    const btVector3 spin = angular * freeAxes(properties().lockedRotation);
    if (velocity == getLinearVelocity() && spin == getAngularVelocity())
        return;
    setLinearVelocity(velocity);
    setAngularVelocity(spin);
    wake();
}

void BulletBody::setOwnGravity(const std::optional<Vec3>& gravity) {
    if (std::exchange(details_.ownGravity, gravity) != gravity)
        wake();
}

/// Like a dynamic body, it spends the step where it starts, with the velocity that takes it to the target.
/// Moved beforehand, it would push what it touches one step's travel too far.
void BulletBody::aimAt(const Pose& target, double seconds) {
    const btTransform transform = toBullet(target);
    btVector3 velocity(0, 0, 0);
    btVector3 spin(0, 0, 0);
    details_.target.reset();
    if (!(transform == getWorldTransform())) {
        btTransformUtil::calculateVelocity(getWorldTransform(), transform, seconds, velocity, spin);
        details_.target = transform;
    }
    setLinearVelocity(velocity);
    setAngularVelocity(spin);
}

void BulletBody::feelForces(const Vec3& worldGravity, double seconds) {
    clearForces();
    applyCentralForce(toBullet(details_.ownGravity.value_or(worldGravity)) * properties().mass);
    if (properties().damping > 0)
        setLinearVelocity(getLinearVelocity() * decay(properties().damping, seconds));
    if (properties().angularDamping > 0)
        setAngularVelocity(getAngularVelocity() * decay(properties().angularDamping, seconds));
}

void BulletBody::brace(double leverage, double seconds) {
    const double needed = leverage * seconds * seconds;
    btVector3 inverse = getInvInertiaDiagLocal();
    if (needed * inverse[inverse.maxAxis()] <= 1)
        return;
    inverse.setMin(btVector3(1, 1, 1) / needed);
    const btMatrix3x3& axes = getWorldTransform().getBasis();
    inverseInertia() = withLocks(axes.scaled(inverse) * axes.transpose(), properties().lockedRotation);
}

void BulletBody::countIdleTime(double seconds, bool isHeld) {
    const double speed = std::max(getLinearVelocity().length(), getAngularVelocity().length());
    const bool isIdle = speed < (isHeld ? idleSpeedWhenHeld : idleSpeedWhenFree);
    details_.idleSeconds = isIdle ? details_.idleSeconds + seconds : 0;
}

void BulletBody::holdBack(double fraction, const btVector3& shove) {
    if (fraction >= fraction_)
        return;
    fraction_ = fraction;
    shove_ = shove * getLinearFactor();
    wake();
}

void BulletBody::advance(double seconds) {
    details_.isNew = false;
    if (const auto target = std::exchange(details_.target, std::nullopt)) {
        place(*target);
    } else if (moves()) {
        btTransform next = frameAfter(seconds * std::exchange(fraction_, 1));
        next.getOrigin() += std::exchange(shove_, {0, 0, 0});
        place(next);
    }
}

void BulletBody::place(const btTransform& transform) {
    hasMoved_ = true;
    setCenterOfMassTransform(transform);
    inverseInertia() = withLocks(inverseInertia(), properties().lockedRotation);
}

/// Bullet has no setter for the tensor that its solver reads.
btMatrix3x3& BulletBody::inverseInertia() {
    return const_cast<btMatrix3x3&>(getInvInertiaTensorWorld());
}

} // namespace orrery
