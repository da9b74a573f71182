#include "engine/recording/simulator.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace orrery {

void Simulator::advance(Recording& recording) {
    try {
        if (!def_)
            begin(recording);
        if (recording.isSettled(neverStep) || takeOverKnownSteps(recording))
            return;
        if (stepper_)
            step(recording);
        else
            resume(recording);
    } catch (const std::system_error& error) {
        stop(recording, {error.what()});
    } catch (const std::exception& error) {
        stop(recording, {fmt::format("the backend failed ({})", error.what())});
    }
}

void Simulator::begin(Recording& recording) {
    Colliders colliders;
    for (const auto def = recording.def(); const BodyDef& body : def->bodies)
        colliders.push_back(cook(body.collider));
    def_ = recording.def(); // Only now, since cooking may be abandoned.
    recording.begin(std::move(colliders));
    if (!def_->needsStepping())
        recording.holdStill();
}

bool Simulator::takeOverKnownSteps(Recording& recording) {
    const bool isCatchingUp = stepper_ && stepper_->state().step < stretch_.last();
    if (!stretch_.steps.empty() || isCatchingUp || def_->scripting)
        return false;
    const Digest key = def_->digest(std::max(stretch_.last(), std::int64_t{0}) + def_->checkpointInterval());
    auto stretch = known_->stretches.find(key);
    if (!stretch)
        return false;
    stepper_.reset();
    stretch_ = {stretch->last() + 1};
    if (auto checkpoint = known_->checkpoints.find(key))
        recording.append(std::move(checkpoint));
    recording.append(std::move(stretch));
    return true;
}

void Simulator::resume(Recording& recording) {
    if (const auto checkpoint = recording.checkpointBefore(stretch_.first)) {
        stepper_ = std::make_unique<Stepper>(def_, recording.colliders(), checkpoint->state);
        return;
    }
    stepper_ = std::make_unique<Stepper>(def_, recording.colliders());
    if (def_->scripting)
        scripted_ = std::make_unique<ScriptedWorld>(*stepper_);
    record(recording);
}

void Simulator::step(Recording& recording) {
    const auto begun = std::chrono::steady_clock::now();
    const auto scripts = scripted_ ? scripted_->runScripts() : nullptr;
    if (scripts && scripts->error)
        return stop(recording, {scripts->error->message, noIndex, scripts});
    if (const auto fault = stepper_->step())
        return stop(recording, {fault->cause, fault->body, scripts});
    record(recording, scripts, std::chrono::duration<float>(std::chrono::steady_clock::now() - begun).count());
}

void Simulator::stop(Recording& recording, Recording::Failure failure) {
    scripted_.reset();
    stepper_.reset();
    recording.stop(std::move(failure));
}

/// Whoever sees a step may at once make an edit that should find it, so it is made known before it is appended.
void Simulator::record(Recording& recording, std::shared_ptr<const ScriptStep> scripts, float seconds) {
    const StepperState& state = stepper_->state();
    const Digest key = state.saved ? def_->digest(state.step) : Digest();
    if (state.saved)
        recording.append(known_->checkpoints.get(key, [&] { return std::make_shared<const Checkpoint>(state); }));
    if (state.step < stretch_.first)
        return;

    RecordedStep recorded = packer_.pack(state.frame, stepper_->events(), state.jointStates);
    recorded.scripts = std::move(scripts);
    recorded.seconds = seconds;
    stretch_.steps.push_back(recorded);
    if (!state.saved)
        return recording.append(state.step, std::move(recorded));
    stretch_.steps.shrink_to_fit();
    const auto stretch = std::make_shared<const Stretch>(std::exchange(stretch_, {state.step + 1}));
    known_->stretches.put(key, stretch);
    recording.append(stretch);
}

} // namespace orrery
