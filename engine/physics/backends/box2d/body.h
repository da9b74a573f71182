#pragma once

#include "engine/physics/backends/box2d/silhouette.h"
#include "engine/physics/backends/box2d/warm_start.h"

#include <map>

namespace orrery::flat {

/// A body, in a Box2D world or saved from one. Box2D's angle is zero as it starts, and the origin of a dynamic one is
/// its centre of mass.
class Body {
public:
    Body(std::size_t number, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
         const BodyState& start);

    /// Null for a body that is not one of ours.
    static Body* of(b2Body& live);

    /// It must keep its address from here on. `ground` is a static body at the origin.
    void enter(b2Body& ground);
    /// A copy that can enter another world, and go on from here.
    Body saved() const;

    b2Body& live() const { return *live_; }
    std::size_t number() const { return number_; }
    const BodyProperties& properties() const { return properties_; }
    bool isDynamic() const { return properties_.type == BodyType::Dynamic; }
    bool isSleeping() const { return isDynamic() && !live_->IsAwake(); }
    BodyState state() const;
    double depth() const { return rest_.position.z + pivot_.z; }
    /// A frame in the node's, as seen from the Box2D body.
    Pose inPlane(const Pose& inNode) const { return Pose{-pivot_, rest_.rotation} * inNode; }

    void wake();
    void moveTo(const Pose& target, double seconds, double mostTravel);
    void setVelocity(const Vec3& linear, const Vec3& angular);
    void applyImpulse(const Vec3& linear, const Vec3& angular);
    void setOwnGravity(const std::optional<Vec3>& gravity);
    bool hasOwnGravity() const { return ownGravity_.has_value(); }
    b2Vec2 gravity() const { return ownGravity_.value_or(live_->GetWorld()->GetGravity()); }
    /// Gives it the inertia that single precision needs to solve a constraint this far from its centre.
    void allowForArm(double arm);

    void prepareSubstep(double seconds);
    /// What gravity has yet to add to its velocity in this substep.
    b2Vec2 pendingFall(float seconds) const;

    double quietSeconds = 0;
    bool isNew = true; // Until its first step.

private:
    void addFixtures();
    void applyMass();
    void holdLockedAxes(b2Body& ground);
    Vec3 unlocked(Vec3 vector) const;

    std::size_t number_;
    BodyProperties properties_;
    std::shared_ptr<const Collider> collider_;
    std::shared_ptr<const Silhouette> silhouette_;
    Pose rest_;     // Of the node, with the Box2D body where it started.
    Vec3 pivot_{0}; // From there to the Box2D body's origin.
    b2Vec2 start_{0, 0};
    Pose target_;
    double gyration_ = 0; // Inertia over mass, in Box2D's unit.
    std::optional<b2Vec2> ownGravity_;
    b2BodyDef motion_; // As it enters.
    WarmStart lockImpulses_;
    b2Vec2 velocityBefore_{0, 0};
    b2Body* live_ = nullptr;
    b2Joint* lock_ = nullptr;
};

using Bodies = std::map<std::size_t, Body>;

} // namespace orrery::flat
