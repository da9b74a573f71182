#pragma once

#include "viewer/probe/cures.h"
#include "viewer/probe/miss_search.h"

class QAction;

namespace orrery {

/// What the probe offers to other features that deal in queries.
struct ProbeServices {
    Probe& probe;
    MissSearch& misses;
    QAction* previousMiss = nullptr;
    QAction* nextMiss = nullptr;
    /// For a cure that changes the scene.
    std::function<void(const Cure&)> applyCure;
};

} // namespace orrery
