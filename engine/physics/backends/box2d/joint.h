#pragma once

#include "engine/physics/backends/box2d/body.h"

namespace orrery::flat {

/// A joint, in a Box2D world or saved from one. Its body `b` is Box2D's first, so that the angles agree.
class Joint {
public:
    Joint(const JointDef& def, Bodies& bodies);

    /// `ground` is a static body at the origin.
    void enter(const Bodies& bodies, b2Body& ground);
    void leave();
    /// A copy that can enter another world, and go on from here.
    Joint saved() const;

    void setMotorSpeed(double speed);
    void prepareSubstep(double seconds);
    /// Call it after each substep of a step, counting from zero.
    void measureForce(int substep, double seconds);
    double force() const { return force_; }

private:
    template <class Definition>
    Definition between(b2Body& first, b2Body& second) const;
    b2RevoluteJointDef hinge(b2Body& first, b2Body& second) const;
    b2PrismaticJointDef slider(b2Body& first, b2Body& second) const;
    void wakeBodies();

    JointDef def_;
    b2Vec2 anchorA_;
    b2Vec2 anchorB_;
    b2Vec2 axis_;         // Of travel, in `b`.
    float restAngle_ = 0; // Of `a` against `b`, whole turns included.
    double scale_ = 1;    // From its angle or travel to Box2D's. Negative for a hinge that faces away.
    double motorSpeed_ = 0;
    double force_ = 0;
    WarmStart liveImpulses_;
    WarmStart springImpulses_;
    b2Joint* live_ = nullptr;
    b2WheelJoint* spring_ = nullptr; // Beside the slider, which has none of its own.
};

using Joints = std::map<std::size_t, Joint>;

} // namespace orrery::flat
