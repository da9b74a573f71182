#pragma once

#include "engine/simulation/checkpoint.h"
#include "engine/simulation/run.h"

namespace orrery {

/// Fills a recording. Wherever a run with the same inputs has been before, it takes that run's steps instead of
/// simulating them.
class Recorder {
public:
    Recorder(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording,
             std::shared_ptr<KnownCheckpoints> known);

    void advance();

private:
    void start();
    bool takeOverKnownSteps();
    void step();
    void record(float seconds);

    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::shared_ptr<KnownCheckpoints> known_;
    std::unique_ptr<Stepper> stepper_;
    std::int64_t step_ = -1;
    std::vector<RecordedStep> sinceCheckpoint_;
};

} // namespace orrery
