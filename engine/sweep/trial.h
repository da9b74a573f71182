#pragma once

#include "engine/sweep/ghosts.h"
#include "engine/sweep/sparse_player.h"

namespace orrery {

struct SweepTrial {
    std::size_t index = 0;
    TrialValues values;
    std::vector<Json> results; // One for each measure, and null for one that failed.
    std::optional<std::string> error;
    Warnings warnings; // Those that its values bring about, such as of a backend that does not exist.
    std::vector<TrialGhost> ghosts;
};

/// Runs trials of one sweep on the caller's thread. A trial's outcome depends on its values alone.
class SweepRunner {
public:
    SweepRunner(const Sweep& sweep, const SimulationOptions& options);

    /// It gives up when `runStoppable` says so.
    SweepTrial run(std::size_t index, TrialValues values);

private:
    Status measure(SweepTrial& trial);

    const Sweep& sweep_;
    SimulationOptions options_;
    SparsePlayer player_;
    std::vector<std::shared_ptr<const Colliders>> cooked_; // Held, so that the next trial finds them.
};

} // namespace orrery
