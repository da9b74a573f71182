#pragma once

#include "engine/core/weak_cache.h"
#include "engine/simulation/recording.h"

#include <atomic>

namespace orrery {

/// By the digest of a spec up to the checkpoint's step.
using KnownCheckpoints = WeakCache<Checkpoint>;

/// Records one world. Wherever a run with the same inputs has been before, it takes that run's steps instead of
/// simulating them. The backend's world dies with the run.
class Run {
public:
    /// A recording that already has steps is continued.
    explicit Run(std::shared_ptr<const WorldSpec> spec,
                 std::shared_ptr<Recording> recording = std::make_shared<Recording>(),
                 std::shared_ptr<KnownCheckpoints> known = std::make_shared<KnownCheckpoints>());

    const WorldSpec& spec() const { return *spec_; }
    const Recording& recording() const { return *recording_; }
    /// A run on the same recording that no scheduler knows, for keeping a result without keeping it running.
    std::shared_ptr<Run> idleCopy() const { return std::make_shared<Run>(spec_, recording_, known_); }

    /// Any thread may ask for more steps.
    void want(std::int64_t step);
    bool hasWork() const { return !recording_->isSettled(wanted_); }
    /// Produces the next step, which is step 0 at first, or takes over known ones. One thread at a time.
    void advance();

private:
    void start();
    bool takeOverKnownSteps();
    void step();
    void record(float seconds);

    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::shared_ptr<KnownCheckpoints> known_;
    std::atomic<std::int64_t> wanted_ = -1;
    std::unique_ptr<Stepper> stepper_;
    std::int64_t step_ = -1;
    std::vector<RecordedStep> sinceCheckpoint_;
};

} // namespace orrery
