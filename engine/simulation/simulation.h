#pragma once

#include "engine/simulation/playback.h"
#include "engine/simulation/run_cache.h"
#include "engine/simulation/scheduler.h"

namespace orrery {

/// The lasting identity of a world. Edits change what it simulates, not which one it is.
struct RegisteredWorld {
    std::shared_ptr<const WorldSpec> spec;
    std::shared_ptr<Run> run; // Null while it has no bodies, and after it has left its scene.
};

/// The world of nodes that are in no scene: one of each kind for the process, with default settings. No scheduler runs
/// it; `spec->buildWorld()` gives a world to step by hand.
const std::shared_ptr<RegisteredWorld>& fallbackWorld(bool isFlat = false);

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

    /// Registers the worlds that have entered the scene and drops those that have left.
    void load(Plan plan);
    const std::shared_ptr<const Playback>& playback() const { return playback_; }
    /// From the next `load` on, this root's world comes from the factory, whatever backend it names.
    void setFactory(const Path& root, WorldFactory factory);

    /// Made when first needed, and then the same one through every `load`.
    std::shared_ptr<RegisteredWorld> defaultWorld(bool isFlat = false);
    /// That of the innermost root of its kind on the path, else a default world; the fallback for a path in no scene.
    std::shared_ptr<RegisteredWorld> worldOf(const Path& path);
    const std::map<WorldId, std::shared_ptr<RegisteredWorld>>& registered() const { return registered_; }

private:
    void applyFactory(PlayedWorld& world) const;

    Backends backends_;
    BehaviourFactory behaviours_;
    std::map<Path, Backend> factories_;
    std::size_t factoriesSet_ = 0;
    std::map<WorldId, std::shared_ptr<RegisteredWorld>> registered_;
    RunCache cache_;
    std::shared_ptr<const Playback> playback_;
    Scheduler scheduler_;
};

} // namespace orrery
