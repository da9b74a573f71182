#pragma once

#include "engine/simulation/event.h"
#include "engine/simulation/world_spec.h"

#include <condition_variable>
#include <deque>
#include <map>

namespace orrery {

struct Checkpoint;
struct ScriptStep;

struct RecordedStep {
    std::shared_ptr<const Frame> frame;               // Steps at rest share one.
    std::shared_ptr<const std::vector<Event>> events; // Null for none.
    std::shared_ptr<const ScriptStep> scripts;        // What they did on the way to this step. Null without scripts.
    float seconds = 0; // How long it took to simulate: the one thing that differs from run to run.
};

/// The steps of one world from step 0 on. One thread appends while any others read; a step never changes.
class Recording {
public:
    static constexpr std::size_t mostBytes = std::size_t{4} << 30;

    struct Failure {
        std::string cause;
        std::size_t body = noIndex;
        std::shared_ptr<const ScriptStep> scripts; // The step in which a script failed.
    };

    /// A world that needs no stepping has every step from the start.
    void begin(Colliders colliders, bool needsStepping);
    /// These two ignore what it already has.
    void append(std::int64_t step, RecordedStep recorded);
    void append(std::shared_ptr<const Checkpoint> checkpoint);
    /// What was recorded stays.
    void stop(Failure failure);

    /// -1 before the first, and `neverStep` if the world needs no stepping.
    std::int64_t lastStep() const;
    /// Null if the step is not recorded.
    std::shared_ptr<const Frame> frame(std::int64_t step) const;
    /// Those from `first` to `last` that it has, in order. None if the world needs no stepping.
    std::vector<RecordedStep> steps(std::int64_t first, std::int64_t last) const;
    std::vector<Event> events(std::int64_t first, std::int64_t last) const;
    /// The latest one before the step, or null.
    std::shared_ptr<const Checkpoint> checkpointBefore(std::int64_t step) const;
    /// Null before `begin`.
    std::shared_ptr<const Colliders> colliders() const;
    std::optional<Failure> failure() const;
    std::size_t bytes() const;
    /// Whether it has the step, or never will.
    bool isSettled(std::int64_t step) const;
    void waitUntilSettled(std::int64_t step) const;

private:
    std::int64_t lastStepLocked() const;
    void grow(std::size_t bytes);

    mutable std::mutex mutex_;
    mutable std::condition_variable grown_;
    std::shared_ptr<const Colliders> colliders_;
    std::deque<RecordedStep> steps_;
    std::map<std::int64_t, std::shared_ptr<const Checkpoint>> checkpoints_;
    bool isEndless_ = false;
    std::size_t bytes_ = 0;
    std::optional<Failure> failure_;
};

} // namespace orrery
