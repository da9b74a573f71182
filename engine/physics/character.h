#pragma once

#include "engine/physics/body.h"
#include "engine/physics/obstacle.h"
#include "engine/physics/stride.h"

namespace orrery {

/// Where a character has touched an obstacle.
struct Brush {
    std::size_t obstacle = 0;
    Vec3 point{0};
    Vec3 normal{0}; // Out of the obstacle.
};

struct Walked {
    BodyState state; // With the velocity that it achieved.
    std::optional<Brush> ground;
    std::vector<Brush> brushes; // One for each obstacle that it met, the ground included.
    Quat unturned = noRotation; // What it had no room for of its turn, about its own axes.
};

/// One step of a character: it turns, collides and slides, climbs ledges, keeps to the ground, and falls. It moves
/// nothing else, which is the work of its `StandIn`.
Walked walk(const Collider& character, const BodyState& state, const Stride& stride, const ObstacleSearch& obstacles);

} // namespace orrery
