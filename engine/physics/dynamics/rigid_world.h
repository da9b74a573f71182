#pragma once

#include "engine/physics/dynamics/engine.h"
#include "engine/physics/world.h"

namespace orrery::rigid {

/// The engine outlives it, and everything that is saved from it.
std::unique_ptr<World> makeRigidWorld(const Engine& engine, const WorldSettings& settings);

} // namespace orrery::rigid
