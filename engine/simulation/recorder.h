#pragma once

#include "engine/simulation/checkpoint.h"
#include "engine/simulation/run.h"
#include "engine/simulation/scripted_world.h"
#include "engine/simulation/stored_frame.h"

namespace orrery {

/// Fills a recording. Wherever a run with the same inputs has been before, it takes that run's steps instead of
/// simulating them, unless the world has scripts.
class Recorder {
public:
    Recorder(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording,
             std::shared_ptr<KnownSteps> known);

    void advance();

private:
    void begin();
    bool takeOverKnownSteps();
    void resume();
    void step();
    void stop(Recording::Failure failure);
    void record(RecordedStep recorded);

    std::shared_ptr<const WorldSpec> spec_;
    std::shared_ptr<Recording> recording_;
    std::shared_ptr<KnownSteps> known_;
    std::unique_ptr<Stepper> stepper_; // Behind the recording while it makes up for checkpoints that were not kept.
    std::unique_ptr<ScriptedWorld> scripted_;
    bool hasBegun_ = false;
    Stretch stretch_; // The one being recorded.
    FramePacker packer_;
    SpillCursor cursor_;
};

} // namespace orrery
