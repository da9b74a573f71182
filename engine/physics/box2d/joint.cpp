#include "engine/physics/box2d/joint.h"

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

Joint::Joint(const JointProperties& properties, Bodies& bodies) : properties_(properties) {
    if (properties.a == properties.b)
        throw std::runtime_error("a joint holds a body to itself");
    Body& a = bodies.at(properties.a);
    Body* b = properties.b == noIndex ? nullptr : &bodies.at(properties.b);
    const Pose inA = a.inPlane(properties.inA);
    const Pose inB = b ? b->inPlane(properties.inB) : properties.inB;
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
    scale_ = properties.type == JointType::Hinge ? facing : unitsPerMetre;
}

template <class Definition>
Definition Joint::between(b2Body& first, b2Body& second) const {
    Definition joint;
    joint.bodyA = &first;
    joint.bodyB = &second;
    joint.localAnchorA = anchorB_;
    joint.localAnchorB = anchorA_;
    joint.collideConnected = properties_.collides;
    if constexpr (requires { joint.referenceAngle; })
        joint.referenceAngle = restAngle_;
    if constexpr (requires { joint.localAxisA; })
        joint.localAxisA = axis_;
    return joint;
}

b2RevoluteJointDef Joint::hinge(b2Body& first, b2Body& second) const {
    auto joint = between<b2RevoluteJointDef>(first, second);
    if (properties_.type == JointType::Point)
        return joint;
    joint.enableLimit = properties_.limited;
    std::tie(joint.lowerAngle, joint.upperAngle) =
        std::minmax({saturated(scale_ * properties_.lower), saturated(scale_ * properties_.upper)});
    joint.enableMotor = properties_.motorStrength > 0;
    joint.maxMotorTorque = saturated(properties_.motorStrength * unitsPerMetre * unitsPerMetre);
    joint.motorSpeed = saturated(scale_ * motorSpeed_);
    return joint;
}

b2PrismaticJointDef Joint::slider(b2Body& first, b2Body& second) const {
    auto joint = between<b2PrismaticJointDef>(first, second);
    joint.enableLimit = properties_.limited;
    std::tie(joint.lowerTranslation, joint.upperTranslation) =
        std::minmax({saturated(scale_ * properties_.lower), saturated(scale_ * properties_.upper)});
    joint.enableMotor = properties_.motorStrength > 0;
    joint.maxMotorForce = saturated(properties_.motorStrength * unitsPerMetre);
    joint.motorSpeed = saturated(scale_ * motorSpeed_);
    return joint;
}

void Joint::enter(const Bodies& bodies, b2Body& ground) {
    b2Body& first = properties_.b == noIndex ? ground : bodies.at(properties_.b).live();
    b2Body& second = bodies.at(properties_.a).live();
    const auto create = [&](const b2JointDef& joint) { return ground.GetWorld()->CreateJoint(&joint); };
    switch (properties_.type) {
    case JointType::Fixed: live_ = create(between<b2WeldJointDef>(first, second)); break;
    case JointType::Point:
    case JointType::Hinge: live_ = create(hinge(first, second)); break;
    case JointType::Spring:
        spring_ = static_cast<b2WheelJoint*>(create(between<b2WheelJointDef>(first, second)));
        [[fallthrough]];
    case JointType::Slider: live_ = create(slider(first, second)); break;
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
    const double stiffness = std::max(properties_.stiffness, 1e-12); // At zero, Box2D drops the damper too.
    const double mobility = inverseMass(*spring_->GetBodyA()) + inverseMass(*spring_->GetBodyB());
    const bool isSoft = stiffness * seconds * seconds * mobility < 0.25;
    spring_->SetStiffness(saturated(stiffness));
    spring_->SetDamping(saturated(properties_.damping - (isSoft ? 0.99 * saturated(stiffness) * seconds : 0)));
}

void Joint::measureForce(int substep, double seconds) {
    if (!live_->GetBodyA()->IsAwake() && !live_->GetBodyB()->IsAwake())
        return;
    const auto rate = static_cast<float>(1 / seconds);
    const Vec3 pull = spring_ ? toMetres(spring_->GetReactionForce(rate)) : Vec3(0);
    force_ = (force_ * substep + length(toMetres(live_->GetReactionForce(rate)) + pull)) / (substep + 1);
}

} // namespace orrery::flat
