#pragma once

#include "engine/sweep/running.h"

namespace orrery {

struct GoalOutcome {
    SweepTrial nearest;
    std::size_t trials = 0;
    std::optional<std::string> shortfall; // Why it is not near enough.
};

/// Looks for the value of the sweep's one variable at which its first measure is the goal's target. A first pass goes
/// over the whole interval, and the search then closes in where the measure crosses the target, or else comes nearest.
/// The sink gets every trial. They are the same on any number of threads.
Result<GoalOutcome> seekGoal(const Sweep& sweep, const SimulationOptions& options, const TrialSink& sink,
                             const Progress& progress = {});

} // namespace orrery
