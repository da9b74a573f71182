#pragma once

#include "engine/analysis/findings.h"
#include "engine/analysis/world_walk.h"

/// Checks of how a world ends, made once at the last step of a walk.
namespace orrery {

/// Bodies that are on their way down, below everything that could stop them.
void checkEndlessFalls(const WorldWalk& walk, Findings& findings);

} // namespace orrery
