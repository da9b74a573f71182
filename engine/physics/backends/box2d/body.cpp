#include "engine/physics/backends/box2d/body.h"

#include <bit>
#include <numbers>
#include <utility>

namespace orrery::flat {
namespace {

constexpr double furthest = 1e9;
constexpr double widest = 1e6;
constexpr double heaviest = 1e12;
constexpr double fastest = 1e9;
constexpr double longestArmOverGyration = 100;
constexpr double noticeableTilt = 1e-3;

float decay(double rate, double seconds) {
    return rate == 0 ? 1 : static_cast<float>(portable::exp2(-std::min(rate * seconds * std::numbers::log2e, 60.0)));
}

Quat turnBy(double radians) {
    return rotationAbout(planeNormal, glm::degrees(radians));
}

void requireInReach(const Vec3& position) {
    requireAtMost(furthest, length(Vec2(position)), "a body's distance from the origin", "m");
}

void requireSpeeds(const Vec3& linear, const Vec3& angular) {
    requireAtMost(fastest, length(Vec2(linear)), "a body's speed", "m/s");
    requireAtMost(fastest, angular.z, "a body's spin", "rad/s");
}

} // namespace

Body::Body(std::size_t number, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
           const BodyState& start)
    : number_(number), properties_(properties), collider_(std::move(collider)), rest_(start.pose), target_(start.pose) {
    const Vec3 centre = isDynamic() ? collider_->mass.centre : Vec3(0);
    const Bounds& bounds = collider_->bounds;
    const double reach = bounds.isEmpty() ? length(centre) : distance(bounds.centre(), centre) + bounds.radius();
    requireAtMost(widest, reach, "the reach of a collider from its body's centre", "m");
    pivot_ = rest_.rotation * centre;
    requireInReach(rest_.position + pivot_);
    silhouette_ = std::make_shared<const Silhouette>(
        properties_.trigger ? Silhouette() : Silhouette::of(*collider_, inPlane({}), isDynamic()));

    motion_.type = properties_.type == BodyType::Static ? b2_staticBody : b2_kinematicBody;
    motion_.position = start_ = toUnits(rest_.position + pivot_);
    motion_.awake = isDynamic() && !start.sleeping;
    if (!isDynamic())
        return;
    requireAtMost(heaviest, properties_.mass, "a body's mass", "kg");
    requireSpeeds(start.velocity, start.angularVelocity);
    properties_.mass = std::max(properties_.mass, 1e-9);
    const Vec3 axis = conjugate(rest_.rotation) * planeNormal;
    const double gyration = dot(axis, collider_->mass.inertia * axis) * unitsPerMetre * unitsPerMetre;
    gyration_ = std::isfinite(gyration) ? std::max(gyration, slop * slop) : slop * slop;
    motion_.type = b2_dynamicBody;
    motion_.bullet = properties_.continuous;
    motion_.fixedRotation = includes(properties_.lockedRotation, 2);
    if (motion_.awake) {
        motion_.linearVelocity = toUnits(unlocked(start.velocity));
        motion_.angularVelocity = motion_.fixedRotation ? 0 : static_cast<float>(start.angularVelocity.z);
    }
    if (!bounds.isEmpty())
        allowForArm(length(Vec2(transformed(bounds, {inPlane({})}).centre())) * unitsPerMetre);
}

Body* Body::of(b2Body& live) {
    return std::bit_cast<Body*>(live.GetUserData().pointer);
}

void Body::enter(b2Body& ground) {
    motion_.userData.pointer = std::bit_cast<std::uintptr_t>(this);
    motion_.gravityScale = ownGravity_ ? 0 : 1;
    live_ = ground.GetWorld()->CreateBody(&motion_);
    addFixtures();
    applyMass();
    holdLockedAxes(ground);
}

Body Body::saved() const {
    Body copy = *this;
    copy.motion_.position = live_->GetPosition();
    copy.motion_.angle = live_->GetAngle();
    copy.motion_.linearVelocity = live_->GetLinearVelocity();
    copy.motion_.angularVelocity = live_->GetAngularVelocity();
    copy.motion_.awake = live_->IsAwake();
    copy.lockImpulses_.read(lock_);
    copy.live_ = nullptr;
    copy.lock_ = nullptr;
    return copy;
}

void Body::addFixtures() {
    b2FixtureDef fixture;
    fixture.friction = static_cast<float>(properties_.friction);
    fixture.restitutionThreshold = 0;
    const auto add = [&](const auto& shapes) {
        for (const b2Shape& shape : shapes) {
            fixture.shape = &shape;
            live_->CreateFixture(&fixture);
            ++fixture.userData.pointer;
        }
    };
    add(silhouette_->circles);
    add(silhouette_->polygons);
    add(silhouette_->edges);
}

void Body::applyMass() {
    const b2MassData mass{
        static_cast<float>(properties_.mass), {0, 0}, static_cast<float>(properties_.mass * gyration_)};
    live_->SetMassData(&mass);
}

void Body::allowForArm(double arm) {
    const double least = arm / longestArmOverGyration;
    gyration_ = std::max(gyration_, least * least);
    if (live_)
        applyMass();
}

void Body::holdLockedAxes(b2Body& ground) {
    const Vec3 free = unlocked({1, 1, 0});
    if (!isDynamic() || free == Vec3(1, 1, 0))
        return;
    const auto hold = [&](auto& joint) {
        joint.bodyA = &ground;
        joint.bodyB = live_;
        joint.localAnchorA = start_;
        lock_ = ground.GetWorld()->CreateJoint(&joint);
    };
    if (free == Vec3(0)) {
        b2RevoluteJointDef pin;
        hold(pin);
    } else {
        b2WheelJointDef rail;
        rail.localAxisA = narrowed(Vec2(free));
        hold(rail);
    }
    lockImpulses_.write(lock_);
}

Vec3 Body::unlocked(Vec3 vector) const {
    for (int axis = 0; axis < 2; ++axis)
        vector[axis] = isDynamic() && includes(properties_.lockedPosition, axis) ? 0 : vector[axis];
    return vector;
}

BodyState Body::state() const {
    // Only the change goes through single precision, so a body that has not moved is exactly where it was put.
    const Vec3 travel = unlocked(toMetres(live_->GetPosition()) - toMetres(start_));
    const Quat turn = turnBy(live_->GetAngle());
    const Vec3 swing(Vec2(pivot_ - turn * pivot_), 0);
    return {{rest_.position + travel + swing, turn * rest_.rotation},
            unlocked(toMetres(live_->GetLinearVelocity())),
            {0, 0, live_->GetAngularVelocity()},
            isSleeping()};
}

void Body::wake() {
    live_->SetAwake(true);
    quietSeconds = 0;
}

void Body::moveTo(const Pose& target, double seconds, double mostTravel) {
    live_->SetLinearVelocity({0, 0});
    live_->SetAngularVelocity(0);
    if (std::exchange(target_, target) == target)
        return;
    requireInReach(target.position);
    const double angle = twistOf(target.rotation * conjugate(rest_.rotation), live_->GetAngle());
    requireAtMost(fastest, angle, "a kinematic body's turn", "rad");
    const Quat tilted = turnBy(-angle) * target.rotation;
    const Quat tilt = tilted * conjugate(rest_.rotation);
    if (length(Vec2(tilt.x, tilt.y)) > noticeableTilt && !properties_.trigger) {
        rest_.rotation = tilted;
        silhouette_ = std::make_shared<const Silhouette>(Silhouette::of(*collider_, inPlane({}), false));
        while (b2Fixture* fixture = live_->GetFixtureList())
            live_->DestroyFixture(fixture);
        addFixtures();
    }
    wake();
    const Vec3 travel = target.position - toMetres(live_->GetPosition());
    if (toUnits(travel).Length() > mostTravel)
        return live_->SetTransform(toUnits(target.position), static_cast<float>(angle));
    live_->SetLinearVelocity(toUnits(travel / seconds));
    live_->SetAngularVelocity(static_cast<float>((angle - live_->GetAngle()) / seconds));
}

void Body::setVelocity(const Vec3& linear, const Vec3& angular) {
    requireSpeeds(linear, angular);
    const b2Vec2 velocity = toUnits(unlocked(linear));
    const float spin = live_->IsFixedRotation() ? 0 : static_cast<float>(angular.z);
    if (velocity == live_->GetLinearVelocity() && spin == live_->GetAngularVelocity())
        return;
    wake();
    live_->SetLinearVelocity(velocity);
    live_->SetAngularVelocity(spin);
}

void Body::applyImpulse(const Vec3& linear, const Vec3& angular) {
    const double inertia = properties_.mass * gyration_ / (unitsPerMetre * unitsPerMetre);
    setVelocity(toMetres(live_->GetLinearVelocity()) + linear / properties_.mass,
                {0, 0, live_->GetAngularVelocity() + angular.z / inertia});
}

void Body::setOwnGravity(const std::optional<Vec3>& gravity) {
    requireAtMost(fastest, length(Vec2(gravity.value_or(Vec3(0)))), "a trigger's gravity", "m/s²");
    const b2Vec2 before = this->gravity();
    ownGravity_ = gravity ? std::optional(toUnits(*gravity)) : std::nullopt;
    live_->SetGravityScale(ownGravity_ ? 0 : 1);
    if (this->gravity() != before)
        wake();
}

void Body::prepareSubstep(double seconds) {
    if (!isDynamic())
        return;
    // Box2D's own damping comes after gravity, and so would take some of a body's weight.
    velocityBefore_ = decay(properties_.damping, seconds) * live_->GetLinearVelocity();
    live_->SetLinearVelocity(velocityBefore_);
    live_->SetAngularVelocity(decay(properties_.angularDamping, seconds) * live_->GetAngularVelocity());
    if (ownGravity_)
        live_->ApplyForceToCenter(live_->GetMass() * *ownGravity_, false);
}

b2Vec2 Body::pendingFall(float seconds) const {
    return isDynamic() && live_->GetLinearVelocity() == velocityBefore_ ? seconds * gravity() : b2Vec2(0, 0);
}

} // namespace orrery::flat
