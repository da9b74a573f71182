#pragma once

#include "engine/core/weak_cache.h"
#include "engine/simulation/recording.h"

#include <atomic>

namespace orrery {

class Recorder;

/// What any run has made, by the digest of its spec up to the step of a checkpoint.
struct KnownSteps {
    WeakCache<Stretch> stretches;
    WeakCache<Checkpoint> checkpoints;
};

/// One world being recorded as far as anybody wants it. The backend's world dies with the run.
class Run {
public:
    /// A recording that already has steps is continued.
    explicit Run(std::shared_ptr<const WorldSpec> spec,
                 std::shared_ptr<Recording> recording = std::make_shared<Recording>(),
                 std::shared_ptr<KnownSteps> known = std::make_shared<KnownSteps>());
    ~Run();

    const WorldSpec& spec() const { return *spec_; }
    const Recording& recording() const { return *recording_; }
    /// A run on the same recording that no scheduler knows, for keeping a result without keeping it running.
    std::shared_ptr<Run> idleCopy() const { return std::make_shared<Run>(spec_, recording_); }

    /// Any thread may ask for more steps.
    void want(std::int64_t step);
    bool hasWork() const { return !recording_->isSettled(wanted_); }
    /// Produces the next step, which is step 0 at first, or takes over known ones. One thread at a time.
    void advance();

private:
    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::unique_ptr<Recorder> recorder_;
    std::atomic<std::int64_t> wanted_ = -1;
};

} // namespace orrery
