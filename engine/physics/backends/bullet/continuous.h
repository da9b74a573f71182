#pragma once

#include "engine/physics/backends/bullet/collisions.h"

namespace orrery {

/// After the solver: stops each continuous body just inside the first thing in its way, and any body just inside
/// terrain. It keeps its velocity, so the next step finds an ordinary contact, with its bounce and its friction.
void holdBackFastBodies(std::span<BulletBody* const> bodies, Collisions& collisions, double seconds);

} // namespace orrery
