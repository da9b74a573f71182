#pragma once

#include "engine/geometry/proximity.h"

namespace orrery {

struct Obstacle {
    std::size_t id = 0;
    PosedCollider now;    // At the end of the step.
    Pose before;          // At its start. A character that stands on the obstacle rides along.
    bool isLoose = false; // It gives way, so it moves a character only through the character's stand-in.

    /// How far the step has carried a point that was fixed to it.
    Vec3 carryAt(const Vec3& point) const {
        return now.pose == before ? Vec3(0) : (now.pose * before.inverse()).apply(point) - point;
    }
};

/// Gives at least the obstacles that meet the bounds, now or before, in order of their IDs.
using ObstacleSearch = std::function<std::vector<Obstacle>(const Bounds&)>;

} // namespace orrery
