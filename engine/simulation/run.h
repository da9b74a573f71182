#pragma once

#include "engine/simulation/recording.h"

#include <atomic>

namespace orrery {

/// Steps one world and records it. The backend's world is built by the first `advance`, and dies with the run.
class Run {
public:
    /// A recording that already has steps is replayed from the start, and then continued.
    explicit Run(std::shared_ptr<const WorldSpec> spec,
                 std::shared_ptr<Recording> recording = std::make_shared<Recording>());

    const WorldSpec& spec() const { return *spec_; }
    const Recording& recording() const { return *recording_; }

    /// Any thread may ask for more steps.
    void want(std::int64_t step);
    bool hasWork() const { return !recording_->isSettled(wanted_); }
    /// Produces the next step, which is step 0 at first. One thread at a time.
    void advance();

private:
    void start();
    void step();
    void spawnAndDespawn();
    void spawn(std::size_t index);
    Frame predictedFrame() const;
    bool exists(const BodySpec& body) const;

    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::atomic<std::int64_t> wanted_ = -1;
    std::unique_ptr<World> world_;
    std::int64_t step_ = -1;
    Frame frame_;
    std::vector<bool> present_;
    bool hasCarriedBodies_ = false;
};

} // namespace orrery
