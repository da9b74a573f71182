#pragma once

#include "engine/why/impetus.h"
#include "engine/world/world_def.h"

/// A world as it might have been.
namespace orrery {

/// Without a first cause, from when it began. A script's line stays, and is for the run to mute.
WorldDef withoutCause(WorldDef def, const Impetus& cause);
/// Each dynamic body starts off by up to `nudgeShare` of its thickness along each axis, and of its velocity.
WorldDef nudged(WorldDef def, const Colliders& colliders, std::uint32_t seed);
inline constexpr double nudgeShare = 1e-4;
WorldDef withHalfTheStep(WorldDef def);
WorldDef withBackend(WorldDef def, const Backend& backend);

} // namespace orrery
