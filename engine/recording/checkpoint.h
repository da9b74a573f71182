#pragma once

#include "engine/recording/budget.h"
#include "engine/recording/recording.h"
#include "engine/world/stepper/stepper.h"

namespace orrery {

/// Where a run can resume.
struct Checkpoint {
    explicit Checkpoint(StepperState reached)
        : state(std::move(reached)), charge(MemoryCharge::Kind::Checkpoints, state.bytes()) {}

    StepperState state;
    MemoryCharge charge;
};

/// The steps that lead to a checkpoint from the one before, whether or not either is kept.
struct Stretch {
    std::int64_t first = 0;
    std::vector<RecordedStep> steps;

    std::int64_t last() const { return first + std::ssize(steps) - 1; }
};

/// The checkpoints that one recording keeps. Any of them can be made again from an earlier one.
class CheckpointShelf {
public:
    /// Thins the others out evenly, to what the budget allows and the recording's bytes of motion justify.
    void add(std::shared_ptr<const Checkpoint> checkpoint, std::size_t motionBytes);
    /// The latest one before the step, or null.
    std::shared_ptr<const Checkpoint> before(std::int64_t step) const;
    std::size_t bytes() const { return bytes_; }

private:
    struct Kept {
        std::shared_ptr<const Checkpoint> checkpoint;
        bool isEarned = false; // By as many bytes of motion as it takes itself.
    };

    void dropLeastMissed(std::int64_t spared, bool sparesEarned = false);

    std::map<std::int64_t, Kept> kept_;
    std::size_t unearned_ = 0;
    std::size_t motionSpent_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace orrery
