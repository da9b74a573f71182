#pragma once

#include "engine/physics/world.h"

namespace orrery {

/// Repeats bit for bit on one build and machine.
std::unique_ptr<World> makeBulletWorld(const WorldSettings& settings);

} // namespace orrery
