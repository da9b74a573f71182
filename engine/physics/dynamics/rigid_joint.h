#pragma once

#include "engine/physics/dynamics/rigid_body.h"
#include "engine/physics/joint_geometry.h"

#include <array>

namespace orrery::rigid {

/// What a joint has given its body `a`.
struct JointImpulse {
    Vec3 linear{0};
    Vec3 angular{0};       // About the anchor.
    Coordinates efforts{}; // The parts of it that drives gave.

    void add(const JointImpulse& more);
};

struct RigidJoint {
    /// What a row of an axis is for.
    enum class Role : std::uint8_t { Hold, Lower, Upper, Gear, Drive, Effort, Spring, Friction, Armature };

    JointDef def; // In a flat world, its frames are after the tilt, and laid in the plane. `near` follows its angles.
    JointCommands commands{};
    std::array<std::array<double, 9>, 6> forces{}; // Of the last substep, by axis and role.
    JointImpulse total;                            // In the last step.

    static RigidJoint of(JointDef def, const Mount& a, const Mount& b);

    /// Along its locked axes, in the last substep.
    Vec3 heldForce() const { return {forces[0].front(), forces[1].front(), forces[2].front()}; }
    /// Whether it would move its bodies from rest without any change of its commands.
    bool isDriven() const;
    /// In the world, with its bodies at these places.
    std::array<Pose, 2> framesAt(const Pose& a, const Mount& ofA, const Pose& b, const Mount& ofB) const;
    JointState stateBetween(const RigidBody& a, const RigidBody& b, double stepSeconds) const;
};

} // namespace orrery::rigid
