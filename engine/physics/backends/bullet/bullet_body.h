#pragma once

#include "engine/physics/backends/bullet/bullet_shape.h"
#include "engine/physics/world.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <utility>

namespace orrery {

/// A rigid body whose frame is that of its mass. It moves and sleeps when its world says so.
class BulletBody final : public btRigidBody {
public:
    /// What Bullet's own class does not hold.
    struct Details {
        std::size_t index = noIndex;
        BodyProperties properties;
        std::shared_ptr<const BulletShape> shape;
        std::optional<Vec3> ownGravity;
        std::optional<btTransform> target; // Of a kinematic body that moves in the next step.
        double idleSeconds = 0;
        bool sleeping = false;
        bool isNew = true; // It has not been through a step.
    };

    struct Saved {
        Details details;
        btTransform transform = btTransform::getIdentity();
        btVector3 velocity{0, 0, 0};
        btVector3 spin{0, 0, 0};
    };

    static Saved starting(std::size_t index, const BodyProperties& properties,
                          const std::shared_ptr<const Collider>& collider, const BodyState& start);
    static const BulletBody& of(const btCollisionObject* object) { return *static_cast<const BulletBody*>(object); }
    /// Bullet's contacts name their bodies as constant.
    static BulletBody& changing(const btCollisionObject* object) { return const_cast<BulletBody&>(of(object)); }

    explicit BulletBody(const Saved& saved);

    Saved save() const { return {details_, getWorldTransform(), getLinearVelocity(), getAngularVelocity()}; }
    BodyState state() const;
    /// Where a frame that is given in that of its node is now.
    btTransform frameOf(const Pose& inNode) const;
    /// If it coasted for that long.
    btTransform frameAfter(double seconds) const;
    const BulletShape& shape() const { return *details_.shape; }
    std::size_t index() const { return details_.index; }
    const BodyProperties& properties() const { return details_.properties; }
    const std::optional<Vec3>& ownGravity() const { return details_.ownGravity; }
    bool isDynamic() const { return details_.properties.type == BodyType::Dynamic; }
    bool isNew() const { return details_.isNew; }
    /// Dynamic and awake, or kinematic and on its way.
    bool moves() const { return isDynamic() ? !details_.sleeping : details_.target.has_value(); }
    bool isRestless() const { return moves() || isNew(); }
    bool isDrowsy() const;
    /// Whether it has been placed since this was last asked.
    bool takeMove() { return std::exchange(hasMoved_, false); }

    void wake();
    void sleep();
    void push(const btVector3& linear, const btVector3& angular);
    void setVelocities(const btVector3& linear, const btVector3& angular);
    void setOwnGravity(const std::optional<Vec3>& gravity);
    void aimAt(const Pose& target, double seconds);

    /// Before the solver: gravity and damping.
    void feelForces(const Vec3& worldGravity, double seconds);
    /// Before the solver. A joint that pulls hard on a light body swings it faster than steps can follow, and the chain
    /// flies apart. For this step, the body gets whatever inertia it lacks to bear that many newton-metres.
    void brace(double leverage, double seconds);
    /// After the solver. One that is not held by a contact or a joint is idle only when it has all but stopped.
    void countIdleTime(double seconds, bool isHeld);
    /// In this step it makes at most this fraction of its way, and is then moved by `shove`.
    void holdBack(double fraction, const btVector3& shove);
    /// Ends a step.
    void advance(double seconds);

private:
    void place(const btTransform& transform);
    btMatrix3x3& inverseInertia();

    Details details_;
    bool hasMoved_ = true;
    double fraction_ = 1;
    btVector3 shove_{0, 0, 0};
};

} // namespace orrery
