#pragma once

#include "engine/core/progress.h"
#include "engine/sweep/trial.h"

#include <deque>

namespace orrery {

/// Takes each trial in order, on the thread that asked for them. An error ends the work.
using TrialSink = std::function<Status(SweepTrial)>;

/// A runner for each of the options' threads.
class TrialPool {
public:
    using Turn = std::function<SweepTrial(SweepRunner&, std::size_t turn)>;

    TrialPool(const Sweep& sweep, const SimulationOptions& options);

    /// The threads never get far ahead of the sink.
    Status run(std::size_t turns, const Turn& runOne, const TrialSink& sink, const std::stop_token& cancel);

private:
    std::deque<SweepRunner> runners_;
};

/// Those of a grid, or at random.
Status runSweep(const Sweep& sweep, const SimulationOptions& options, const Shard& shard, const TrialSink& sink,
                const Progress& progress = {});

} // namespace orrery
