#pragma once

#include "engine/simulation/checkpoint.h"
#include "engine/simulation/run.h"
#include "engine/simulation/scripted_world.h"

namespace orrery {

/// Fills a recording. Wherever a run with the same inputs has been before, it takes that run's steps instead of
/// simulating them, unless the world has scripts.
class Recorder {
public:
    Recorder(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording,
             std::shared_ptr<KnownCheckpoints> known);

    void advance();

private:
    void start();
    bool takeOverKnownSteps();
    void step();
    void stop(Recording::Failure failure);
    void record(RecordedStep recorded);

    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::shared_ptr<KnownCheckpoints> known_;
    std::unique_ptr<Stepper> stepper_;
    std::unique_ptr<ScriptedWorld> scripted_;
    std::int64_t step_ = -1;
    std::vector<RecordedStep> sinceCheckpoint_;
};

} // namespace orrery
