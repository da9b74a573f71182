#include "engine/simulation/recorder.h"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace orrery {

Recorder::Recorder(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording,
                   std::shared_ptr<KnownSteps> known)
    : spec_(std::move(spec)), recording_(std::move(recording)), known_(std::move(known)) {}

void Recorder::advance() {
    try {
        if (!std::exchange(hasBegun_, true))
            begin();
        if (recording_->isSettled(neverStep) || takeOverKnownSteps())
            return;
        if (stepper_)
            step();
        else
            resume();
    } catch (const std::system_error& error) {
        stop({error.what()});
    } catch (const std::exception& error) {
        stop({fmt::format("the backend failed ({})", error.what())});
    }
}

void Recorder::begin() {
    Colliders colliders;
    for (const BodySpec& body : spec_->bodies)
        colliders.push_back(cook(body.collider));
    recording_->begin(std::move(colliders), *spec_);
}

bool Recorder::takeOverKnownSteps() {
    const bool isCatchingUp = stepper_ && stepper_->state().step < stretch_.last();
    if (!stretch_.steps.empty() || isCatchingUp || spec_->scripting)
        return false;
    const Digest key = spec_->digest(std::max(stretch_.last(), std::int64_t{0}) + spec_->checkpointInterval());
    auto stretch = known_->stretches.find(key);
    if (!stretch)
        return false;
    stepper_.reset();
    stretch_ = {stretch->last() + 1};
    if (auto checkpoint = known_->checkpoints.find(key))
        recording_->append(std::move(checkpoint));
    recording_->append(std::move(stretch));
    return true;
}

void Recorder::resume() {
    if (const auto checkpoint = recording_->checkpointBefore(stretch_.first)) {
        stepper_ = std::make_unique<Stepper>(spec_, recording_->colliders(), checkpoint->state);
        return;
    }
    stepper_ = std::make_unique<Stepper>(spec_, recording_->colliders());
    if (spec_->scripting)
        scripted_ = std::make_unique<ScriptedWorld>(*stepper_);
    record({});
}

void Recorder::step() {
    const auto begun = std::chrono::steady_clock::now();
    const auto scripts = scripted_ ? scripted_->runScripts() : nullptr;
    if (scripts && scripts->error)
        return stop({scripts->error->message, noIndex, scripts});
    if (const auto fault = stepper_->step())
        return stop({fault->cause, fault->body, scripts});
    record({.scripts = scripts,
            .seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - begun).count()});
}

void Recorder::stop(Recording::Failure failure) {
    scripted_.reset();
    stepper_.reset();
    recording_->stop(std::move(failure));
}

/// Whoever sees a step may at once make an edit that should find it, so it is made known before it is appended.
void Recorder::record(RecordedStep recorded) {
    const StepperState& state = stepper_->state();
    const Digest key = state.saved ? spec_->digest(state.step) : Digest();
    if (state.saved)
        recording_->append(known_->checkpoints.get(key, [&] { return std::make_shared<const Checkpoint>(state); }));
    if (state.step < stretch_.first)
        return;

    recorded.frame = packer_.pack(state.frame, cursor_);
    if (!stepper_->events().empty())
        recorded.events = std::make_shared<const StoredBytes>(std::as_bytes(stepper_->events()), cursor_);
    stretch_.steps.push_back(recorded);
    if (!state.saved)
        return recording_->append(state.step, std::move(recorded));
    stretch_.steps.shrink_to_fit();
    const auto stretch = std::make_shared<const Stretch>(std::exchange(stretch_, {state.step + 1}));
    known_->stretches.put(key, stretch);
    recording_->append(stretch);
}

} // namespace orrery
