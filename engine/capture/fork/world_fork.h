#pragma once

#include "engine/capture/fork/forked_world.h"
#include "engine/core/progress.h"

namespace orrery::captured {

/// Gives the world's root, bodies and joints their states at its time, and keys for what the program does to them
/// later. Reading can throw `Unreadable`.
Status forkWorld(const ForkedWorld& world, const Progress& progress);

} // namespace orrery::captured
