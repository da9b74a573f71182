#pragma once

#include "engine/geometry/proximity.h"

namespace orrery {

struct Obstacle {
    std::size_t id = 0;
    PosedCollider now; // At the end of the step.
    Pose before;       // At its start. A character that stands on the obstacle rides along.
};

/// Gives at least the obstacles that meet the bounds, now or before, in order of their IDs.
using ObstacleSearch = std::function<std::vector<Obstacle>(const Bounds&)>;

} // namespace orrery
