#include "engine/physics/backends/box2d/joint.h"

#include <utility>

namespace orrery::flat {
namespace {

constexpr double longestArm = 1e9;

b2Vec2 axisOfTravel(const Quat& frame) {
    const Vec2 along(frame * planeNormal);
    return narrowed(normalize(length(along) > 1e-3 ? along : Vec2(frame * Vec3(1, 0, 0))));
}

double inverseMass(const b2Body& body) {
    return body.GetMass() > 0 ? 1.0 / body.GetMass() : 0;
}

} // namespace

Joint::Joint(const JointDef& def, Bodies& bodies) : def_(def) {
    if (def.a == def.b)
        throw std::runtime_error("a joint holds a body to itself");
    Body& a = bodies.at(def.a);
    Body* b = def.b == noIndex ? nullptr : &bodies.at(def.b);
    const Pose inA = a.inPlane(def.inA);
    const Pose inB = b ? b->inPlane(def.inB) : def.inB;
    for (const auto& [body, anchor] : {std::pair(&a, inA.position), std::pair(b, inB.position)}) {
        requireAtMost(longestArm, length(Vec2(anchor)), "a joint's distance from its body", "m");
        if (!body || !body->isDynamic())
            continue;
        body->allowForArm(length(Vec2(anchor)) * unitsPerMetre);
        if (!body->isNew)
            body->wake();
    }
    anchorA_ = toUnits(inA.position);
    anchorB_ = toUnits(inB.position);
    axis_ = axisOfTravel(inB.rotation);
    const double angle = a.live().GetAngle() - (b ? b->live().GetAngle() : 0);
    restAngle_ = static_cast<float>(twistOf(inB.rotation * conjugate(inA.rotation), angle));
    const double facing = (inB.rotation * planeNormal).z < -1e-3 ? -1 : 1;
    scale_ = def.form() == JointForm::Turning ? facing : unitsPerMetre;
}

template <class Definition>
Definition Joint::between(b2Body& first, b2Body& second) const {
    Definition joint;
    joint.bodyA = &first;
    joint.bodyB = &second;
    joint.localAnchorA = anchorB_;
    joint.localAnchorB = anchorA_;
    joint.collideConnected = def_.collides;
    if constexpr (requires { joint.referenceAngle; })
        joint.referenceAngle = restAngle_;
    if constexpr (requires { joint.localAxisA; })
        joint.localAxisA = axis_;
    return joint;
}

b2RevoluteJointDef Joint::hinge(b2Body& first, b2Body& second) const {
    auto joint = between<b2RevoluteJointDef>(first, second);
    if (def_.form() == JointForm::Ball)
        return joint;
    const JointAxis& axis = def_.mainAxis();
    joint.enableLimit = axis.isLimited();
    std::tie(joint.lowerAngle, joint.upperAngle) =
        std::minmax({saturated(scale_ * axis.limits.min), saturated(scale_ * axis.limits.max)});
    joint.enableMotor = axis.motorStrength > 0;
    joint.maxMotorTorque = saturated(axis.motorStrength * unitsPerMetre * unitsPerMetre);
    joint.motorSpeed = saturated(scale_ * motorSpeed_);
    return joint;
}

b2PrismaticJointDef Joint::slider(b2Body& first, b2Body& second) const {
    auto joint = between<b2PrismaticJointDef>(first, second);
    const JointAxis& axis = def_.mainAxis();
    joint.enableLimit = axis.isLimited();
    std::tie(joint.lowerTranslation, joint.upperTranslation) =
        std::minmax({saturated(scale_ * axis.limits.min), saturated(scale_ * axis.limits.max)});
    joint.enableMotor = axis.motorStrength > 0;
    joint.maxMotorForce = saturated(axis.motorStrength * unitsPerMetre);
    joint.motorSpeed = saturated(scale_ * motorSpeed_);
    return joint;
}

void Joint::enter(const Bodies& bodies, b2Body& ground) {
    b2Body& first = def_.b == noIndex ? ground : bodies.at(def_.b).live();
    b2Body& second = bodies.at(def_.a).live();
    const auto create = [&](const b2JointDef& joint) { return ground.GetWorld()->CreateJoint(&joint); };
    if (def_.mainAxis().spring)
        spring_ = static_cast<b2WheelJoint*>(create(between<b2WheelJointDef>(first, second)));
    switch (def_.form()) {
    case JointForm::Weld: live_ = create(between<b2WeldJointDef>(first, second)); break;
    case JointForm::Ball:
    case JointForm::Turning: live_ = create(hinge(first, second)); break;
    case JointForm::Sliding: live_ = create(slider(first, second)); break;
    }
    liveImpulses_.write(live_);
    springImpulses_.write(spring_);
}

void Joint::leave() {
    wakeBodies();
    b2World& world = *live_->GetBodyA()->GetWorld();
    b2Body& held = *live_->GetBodyB();
    world.DestroyJoint(live_);
    if (spring_)
        world.DestroyJoint(spring_);
    // Box2D would not look again at a pair that the joint kept from colliding until one of them had moved some way.
    for (b2Fixture* fixture = held.GetFixtureList(); fixture; fixture = fixture->GetNext())
        fixture->Refilter();
}

Joint Joint::saved() const {
    Joint copy = *this;
    copy.liveImpulses_.read(std::exchange(copy.live_, nullptr));
    copy.springImpulses_.read(std::exchange(copy.spring_, nullptr));
    return copy;
}

void Joint::wakeBodies() {
    for (b2Body* end : {live_->GetBodyA(), live_->GetBodyB()})
        if (Body* body = Body::of(*end))
            body->wake();
}

void Joint::setMotorSpeed(double speed) {
    // A motor that turns keeps its bodies awake, however slow it is.
    if (std::exchange(motorSpeed_, speed) == 0 && speed == 0)
        return;
    wakeBodies();
    if (live_->GetType() == e_revoluteJoint)
        static_cast<b2RevoluteJoint*>(live_)->SetMotorSpeed(saturated(scale_ * speed));
    else if (live_->GetType() == e_prismaticJoint)
        static_cast<b2PrismaticJoint*>(live_)->SetMotorSpeed(saturated(scale_ * speed));
}

/// Box2D's implicit spring damps itself by stiffness * seconds. One that is soft enough to be stable gets that back.
void Joint::prepareSubstep(double seconds) {
    if (!spring_)
        return;
    const Spring given = def_.mainAxis().spring.value_or(Spring());
    const double stiffness = std::max(given.stiffness, 1e-12); // At zero, Box2D drops the damper too.
    const double mobility = inverseMass(*spring_->GetBodyA()) + inverseMass(*spring_->GetBodyB());
    const bool isSoft = stiffness * seconds * seconds * mobility < 0.25;
    spring_->SetStiffness(saturated(stiffness));
    spring_->SetDamping(saturated(given.damping - (isSoft ? 0.99 * saturated(stiffness) * seconds : 0)));
}

void Joint::measureForce(int substep, double seconds) {
    if (!live_->GetBodyA()->IsAwake() && !live_->GetBodyB()->IsAwake())
        return;
    const auto rate = static_cast<float>(1 / seconds);
    const Vec3 pull = spring_ ? toMetres(spring_->GetReactionForce(rate)) : Vec3(0);
    force_ = (force_ * substep + length(toMetres(live_->GetReactionForce(rate)) + pull)) / (substep + 1);
}

} // namespace orrery::flat
