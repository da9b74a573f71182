#include "engine/sweep/sparse_player.h"

#include "engine/core/stoppable_work.h"
#include "engine/recording/checkpoint.h"
#include "engine/recording/step_packer.h"
#include "engine/world/scripts/scripted_world.h"

namespace orrery {
namespace {

/// A step that is not needed shares the frame of the last that was.
void recordNeededSteps(Recording& recording, const SparsePlayer::Needs& needs) {
    const auto def = recording.def();
    std::set<std::int64_t> needed{0};
    for (const double time : needs.times)
        needed.insert({static_cast<std::int64_t>(def->stepAt(time)), def->firstStepFrom(time)});
    const std::int64_t last = *needed.rbegin();

    Stepper stepper(def, recording.colliders());
    const StepperState& state = stepper.state();
    const auto scripted = def->scripting ? std::make_unique<ScriptedWorld>(stepper) : nullptr;
    StepPacker packer;
    RecordedStep reached;
    std::shared_ptr<const ScriptStep> scripts;
    while (!recording.isSettled(last)) {
        abandonWorkIfStopped();
        const std::int64_t step = state.step;
        const bool isNeeded = needed.contains(step);
        reached = isNeeded ? packer.pack(state.frame, {}, state.jointStates) : RecordedStep{reached.frame};
        reached.scripts = scripts;
        if (needs.contacts && state.saved && step + def->checkpointInterval() >= last)
            recording.append(std::make_shared<const Checkpoint>(state));

        std::optional<Recording::Failure> failure;
        scripts = scripted && step < last ? scripted->runScripts() : nullptr;
        if (scripts && scripts->error)
            failure = {scripts->error->message, noIndex, scripts};
        else if (const auto fault = step < last ? stepper.step() : std::nullopt)
            failure = {fault->cause, fault->body, scripts};

        // Contacts are found by repeating the scripts' commands, and a failure spoils what they have moved.
        if (!isNeeded && !needs.contacts && !failure)
            reached.scripts.reset();
        recording.append(step, reached);
        if (failure)
            recording.stop(*failure);
    }
}

} // namespace

std::shared_ptr<const Playback> SparsePlayer::play(const Scene& scene, const Timeline* earlier) {
    Plan plan = planWorlds(scene, options_.backends, options_.behaviours, earlier);
    Playback next{plan.timeline,          std::move(plan.registry), {},
                  std::move(plan.bodyOf), std::move(plan.flaws),    std::move(plan.warnings)};
    for (WorldPlan& planned : plan.worlds) {
        PlayedWorld& world = next.worlds.emplace_back(PlayedWorld{std::move(planned)});
        if (!world.bodies.empty() || world.def->scripting)
            world.run = runOf(world);
    }
    return last_ = std::make_shared<const Playback>(std::move(next));
}

std::shared_ptr<Run> SparsePlayer::runOf(const WorldPlan& world) {
    if (last_)
        for (const PlayedWorld& known : last_->worlds)
            if (known.key == world.key && known.run)
                return known.run;
    if (world.casting) {
        auto run = captures_.runFor(world);
        Scheduler(0).await(run, world.def->firstStepFrom(needs_.times.back()));
        return run;
    }
    const auto recording = std::make_shared<Recording>(world.def);
    Colliders colliders;
    for (const BodyDef& body : world.def->bodies)
        colliders.push_back(cook(body.collider));
    recording->begin(std::move(colliders));
    if (world.def->needsStepping())
        recordNeededSteps(*recording, needs_);
    else
        recording->holdStill();
    return std::make_shared<Run>(recording, nullptr);
}

} // namespace orrery
