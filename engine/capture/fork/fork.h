#pragma once

#include "engine/core/progress.h"
#include "engine/playback/playback.h"

namespace orrery {

struct Fork {
    Scene scene;
    double time = 0;    // In the capture: the one that was asked for, or its end.
    Warnings omissions; // What could not be carried over.
};

bool holdsCapture(const Playback& playback);

/// The same scene, in which each capture has become worlds that Orrery simulates from that time on, and is named as
/// their ghost. The nodes that remain keep their IDs. It reads the rest of each capture, so it can be slow.
Result<Fork> forkOf(const Playback& playback, double time, const Progress& progress = {});

} // namespace orrery
