#pragma once

#include "engine/playback/moment.h"
#include "engine/playback/simulation.h"

namespace orrery {

class Stage;

/// Proof that the stage is locked: every read takes one. The lock is re-entrant.
class StageLock {
public:
    const Scene& scene() const;
    const std::shared_ptr<const Playback>& playback() const;
    /// The authored state, or that of the innermost Materialized block.
    const std::shared_ptr<const Moment>& moment() const;

private:
    friend class Stage;
    friend class Materialized;
    explicit StageLock(Stage& stage);

    Stage& stage_;
    std::unique_lock<std::recursive_mutex> held_;
};

/// Holds the current scene and its simulation for every thread that reads or edits it.
class Stage {
public:
    explicit Stage(SimulationOptions options = {}) : simulation_(std::move(options)) {}

    StageLock lock() { return StageLock(*this); }

    /// Makes a scene current. The slow part happens before the lock is taken. Refused inside a Materialized block.
    Status publish(const Scene& scene);

    /// Starts simulating the current scene up to `time`, and returns at once.
    void request(double time);
    /// Waits until the current scene is simulated up to `time`. Call it before locking.
    Status await(double time);

private:
    friend class StageLock;
    friend class Materialized;

    std::shared_ptr<const Playback> currentPlayback();
    std::shared_ptr<const Moment> momentAt(double time);

    std::recursive_mutex mutex_;
    Simulation simulation_;
    std::shared_ptr<const Moment> authored_;
    std::shared_ptr<const Moment> materialized_;
    std::shared_ptr<const Moment> latest_; // Several panels read the same time in a row.
    int openBlocks_ = 0;
};

/// While it lives, reads answer as of `time`; no time leaves them as they are. Blocks nest, and never touch the scene.
class Materialized {
public:
    [[nodiscard]] Materialized(const StageLock& lock, Time time);
    Materialized(StageLock&& lock, Time time) = delete;
    ~Materialized();
    Materialized(const Materialized&) = delete;
    Materialized& operator=(const Materialized&) = delete;

private:
    Stage& stage_;
    std::shared_ptr<const Moment> outer_;
};

} // namespace orrery
