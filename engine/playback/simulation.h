#pragma once

#include "engine/playback/playback.h"
#include "engine/playback/run_cache.h"
#include "engine/playback/scheduler.h"

namespace orrery {

struct SimulationOptions {
    unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
    Backends backends = Backends::discover();
    BehaviourFactory behaviours = nullptr;
};

/// Keeps the worlds of the current scene, and runs them in the background as far as anybody has asked.
class Simulation {
public:
    explicit Simulation(SimulationOptions options = {});

    // Any thread may call these three.
    Plan plan(const Scene& scene, const Timeline* earlier = nullptr) const {
        return planWorlds(scene, backends_, behaviours_, earlier);
    }
    void request(const Playback& playback, double time);
    /// Fails if a world stops before `time`.
    Status await(const Playback& playback, double time);

    /// Gives each of the plan's worlds its run. Those that have left the scene stop.
    void load(Plan plan);
    const std::shared_ptr<const Playback>& playback() const { return playback_; }

private:
    Backends backends_;
    BehaviourFactory behaviours_;
    RunCache cache_;
    std::shared_ptr<const Playback> playback_;
    Scheduler scheduler_;
};

} // namespace orrery
