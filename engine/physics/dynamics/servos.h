#pragma once

#include "engine/physics/dynamics/arena.h"

namespace orrery::rigid {

/// Sets the speed at which each rigid servo goes: as fast as it can while it can still stop what it carries at the
/// target. That is why one needs no tuning.
void aimServos(Arena& arena, const Island& island);

} // namespace orrery::rigid
