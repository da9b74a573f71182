#pragma once

#include "engine/core/progress.h"
#include "engine/playback/playback.h"

namespace orrery {

/// Waits until every world has reached the time or has stopped. The time must have been requested of the simulation.
Status awaitSettled(const Playback& playback, double time, const Progress& progress);
/// The same, but it fails if a world stops before the time.
Status awaitRecorded(const Playback& playback, double time, const Progress& progress);

} // namespace orrery
