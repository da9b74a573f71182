#pragma once

#include "engine/physics/world.h"

namespace orrery {

/// A world in the XY plane. Repeats bit for bit on one build and machine.
std::unique_ptr<World> makeBox2dWorld(const WorldSettings& settings);

} // namespace orrery
