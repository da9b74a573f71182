#pragma once

#include "engine/physics/dynamics/rigid_body.h"
#include "engine/physics/joint.h"

#include <array>

namespace orrery::rigid {

/// Along X, Y and Z of the second frame of a joint, then about them.
using Coordinates = std::array<double, 6>;

struct RigidJoint {
    /// What a row of an axis is for.
    enum class Role : std::uint8_t { Hold, Lower, Upper, Motor, Spring };

    JointDef def; // In a flat world, its frames are after the tilt, and laid in the plane.
    double motorSpeed = 0;
    double angle = 0;                              // About Z, with its whole turns.
    std::array<std::array<double, 5>, 6> forces{}; // Of the last substep, by axis and role.
    Vec3 total{0};                                 // The impulse on `a` in the last step.

    static RigidJoint of(JointDef def, const Mount& a, const Mount& b);

    /// Along its locked axes, in the last substep.
    Vec3 heldForce() const { return {forces[0].front(), forces[1].front(), forces[2].front()}; }
    bool isDriven() const { return motorSpeed != 0 && def.mainAxis().motorStrength > 0; }
    /// With its frames at these places in the world.
    Coordinates coordinatesAt(const Pose& a, const Pose& b) const;
};

} // namespace orrery::rigid
