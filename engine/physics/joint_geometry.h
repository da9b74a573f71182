#pragma once

#include "engine/physics/joint.h"

namespace orrery {

/// How a joint stands, with its two frames at these places.
struct JointGeometry {
    /// Angles come out within half a turn of those in `near`.
    JointGeometry(const JointRules& rules, const Pose& a, const Pose& b, const Coordinates& near = {});

    Coordinates coordinates{};
    /// By axis: the rate of its coordinate is this times the velocity, or the spin, of the first frame against the
    /// other.
    std::array<Vec3, 6> directions{};
};

/// Metres by which its locked and limited slides are off.
double errorOf(const JointRules& rules, const Coordinates& coordinates);

} // namespace orrery
