#pragma once

#include "engine/core/weak_cache.h"
#include "engine/recording/checkpoint.h"
#include "engine/recording/frame_source.h"
#include "engine/recording/step_packer.h"
#include "engine/world/scripts/scripted_world.h"

namespace orrery {

/// What any run has made, by the digest of its def up to the step of a checkpoint.
struct KnownSteps {
    WeakCache<Stretch> stretches;
    WeakCache<Checkpoint> checkpoints;
};

/// Fills a recording by stepping its world, or continues one that has steps. Wherever a run with the same inputs has
/// been before, it takes that run's steps instead of simulating them, unless the world has scripts.
class Simulator final : public FrameSource {
public:
    explicit Simulator(std::shared_ptr<KnownSteps> known) : known_(std::move(known)) {}

    void advance(Recording& recording) override;

private:
    void begin(Recording& recording);
    bool takeOverKnownSteps(Recording& recording);
    void resume(Recording& recording);
    void step(Recording& recording);
    void stop(Recording& recording, Recording::Failure failure);
    void record(Recording& recording, std::shared_ptr<const ScriptStep> scripts = nullptr, float seconds = 0);

    std::shared_ptr<KnownSteps> known_;
    std::shared_ptr<const WorldDef> def_; // Null until it has begun.
    std::unique_ptr<Stepper> stepper_;    // Behind the recording while it makes up for checkpoints that were not kept.
    std::unique_ptr<ScriptedWorld> scripted_;
    Stretch stretch_; // The one being recorded.
    StepPacker packer_;
};

} // namespace orrery
