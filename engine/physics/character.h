#pragma once

#include "engine/physics/obstacle.h"
#include "engine/physics/world.h"

namespace orrery {

struct Stride {
    Vec3 velocity{0}; // Its part across gravity is walked, and its part against gravity is a jump from the ground.
    Vec3 gravity{0};  // Without any, the character flies at the whole velocity.
    double seconds = 1.0 / 120;
    double stepHeight = 0.3;
    double maxSlope = 45; // Degrees.
    bool isFlat = false;  // It stays in its XY plane.
};

/// One step of a character: it collides and slides, climbs ledges, keeps to the ground, and falls. It never turns,
/// and pushes nothing. The velocity returned is the one that it achieved.
BodyState walk(const Collider& character, const BodyState& state, const Stride& stride,
               const ObstacleSearch& obstacles);

} // namespace orrery
