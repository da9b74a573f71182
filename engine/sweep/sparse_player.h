#pragma once

#include "engine/playback/simulation.h"

namespace orrery {

/// Simulates one scene after another on the caller's thread, and keeps only the frames around the times that will be
/// read. Those have the bits of a whole recording. A world that is as in the scene before is not run again.
class SparsePlayer {
public:
    struct Needs {
        std::vector<double> times; // In order.
        bool contacts = false;     // At the last of them.
    };

    SparsePlayer(SimulationOptions options, Needs needs) : options_(std::move(options)), needs_(std::move(needs)) {}

    /// It gives up when `runStoppable` says so. The timeline of a similar scene makes it quicker.
    std::shared_ptr<const Playback> play(const Scene& scene, const Timeline* earlier = nullptr);

private:
    std::shared_ptr<Run> runOf(const WorldPlan& world);

    SimulationOptions options_;
    Needs needs_;
    RunCache captures_;
    std::shared_ptr<const Playback> last_;
};

} // namespace orrery
