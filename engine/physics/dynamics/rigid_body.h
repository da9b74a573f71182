#pragma once

#include "engine/physics/body.h"
#include "engine/physics/contacts/manifold.h"
#include "engine/physics/dynamics/inertia.h"

namespace orrery::rigid {

/// How a body's node stands to its place in the dynamics, which is that of its centre of mass. A flat world keeps the
/// depth and the tilt here, and sees neither.
struct Mount {
    Vec3 centre{0}; // After the tilt.
    Quat tilt = noRotation;
    double depth = 0;
    bool isFlat = false;

    std::optional<Quat> tiltIfFlat() const { return isFlat ? std::optional(tilt) : std::nullopt; }
    Pose placeOf(const Pose& node) const;
    Pose nodeAt(const Pose& place) const;
};

/// What a body is made of.
struct Build {
    BodyProperties properties;
    std::shared_ptr<const Collider> collider;
    std::shared_ptr<const BodyShape> shape;
    Mount mount;
    Inertia inertia;
    Vec3 freeToMove{0}; // 1 or 0 for each axis of the world.
    double reach = 1;   // Of its shape, from its centre of mass.
    Vec3 axle{0};       // If its shape is the same all the way round one.
    bool isBall = false;

    /// It finds the mount's centre itself.
    Build(const BodyProperties& given, std::shared_ptr<const Collider> cooked, const Mount& mounted);

    bool isDynamic() const { return properties.type == BodyType::Dynamic; }
    bool makesContacts() const { return !properties.trigger && !shape->bounds().isEmpty(); }
    double thickness() const { return shape->thickness(); }
    Basis shapeFrameAt(const Pose& place) const;
    /// The part of a spin that moves its outline.
    Vec3 swingOf(const Vec3& spin, const Quat& rotation) const {
        if (isBall || axle == Vec3(0))
            return isBall ? Vec3(0) : spin;
        const Vec3 direction = rotation * axle;
        return spin - direction * dot(spin, direction);
    }
    /// Of all that it covers from a place, while its centre stays within `path` and it swings by that many radians.
    Bounds boundsAlong(const Pose& place, const Bounds& path, double swing) const;
};

struct Motion {
    Pose place;
    Twist velocity;
    Vec3 leastMoments{0}; // Of inertia. See `IslandSolver::brace`.
};

struct Rest {
    double idleSeconds = 0;
    bool isAsleep = false;
    bool isSupported = true; // A contact or a joint held it in the last substep, for all that is known.

    void wake() {
        isAsleep = false;
        idleSeconds = 0;
    }
};

struct RigidBody {
    std::shared_ptr<const Build> build; // Null where no body has the number.
    Motion motion;
    Rest rest;
    std::optional<Vec3> ownGravity;
    bool isNew = true; // It has not been through a step where it is.

    // For the next step only.
    bool isPushed = false;
    std::optional<Pose> target; // Of a kinematic body that moves.
    std::shared_ptr<const Build> nextBuild;
    std::shared_ptr<const Morph> morph;

    bool isDynamic() const { return build && build->isDynamic(); }
    bool moves() const { return build && (isDynamic() ? !rest.isAsleep : target || nextBuild); }
    bool isRestless() const { return build && (isNew || moves()); }
    Vec3 gravityIn(const Vec3& worldGravity) const {
        return ownGravity.value_or(worldGravity) * build->freeToMove * build->properties.gravityFactor;
    }
    /// Its node stays where it is, and it keeps its angular momentum.
    void rebuild(std::shared_ptr<const Build> newBuild);
};

/// What a joint to the world holds on to.
const RigidBody& anchorOfTheWorld();

} // namespace orrery::rigid
