#include "engine/simulation/recorder.h"

namespace orrery {
namespace {

/// Bodies that spawn later give two specs with the same beginning frames of different sizes.
std::shared_ptr<const Frame> resized(const std::shared_ptr<const Frame>& frame, std::size_t slotCount) {
    if (frame->size() == slotCount)
        return frame;
    auto copy = std::make_shared<Frame>(*frame);
    copy->resize(slotCount);
    return copy;
}

} // namespace

Recorder::Recorder(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording,
                   std::shared_ptr<KnownCheckpoints> known)
    : spec_(std::move(spec)), recording_(std::move(recording)), known_(std::move(known)) {}

void Recorder::advance() {
    try {
        if (step_ < 0)
            start();
        else if (stepper_ && !takeOverKnownSteps())
            step();
    } catch (const std::exception& error) {
        stop({fmt::format("the backend failed ({})", error.what())});
    }
}

void Recorder::start() {
    Colliders colliders;
    for (const BodySpec& body : spec_->bodies)
        colliders.push_back(cook(body.collider));
    recording_->begin(std::move(colliders), spec_->needsStepping());
    if (takeOverKnownSteps())
        return;
    step_ = 0;
    if (!spec_->needsStepping())
        return;
    stepper_ = std::make_unique<Stepper>(spec_, recording_->colliders());
    if (spec_->scripting)
        scripted_ = std::make_unique<ScriptedWorld>(*stepper_);
    record({});
}

bool Recorder::takeOverKnownSteps() {
    if (!sinceCheckpoint_.empty() || !spec_->needsStepping() || spec_->scripting)
        return false;
    auto checkpoint = known_->find(spec_->digest(std::max(step_, std::int64_t{0}) + spec_->checkpointInterval()));
    if (!checkpoint)
        return false;
    for (RecordedStep recorded : checkpoint->steps) {
        recorded.frame = resized(recorded.frame, spec_->slotCount);
        recording_->append(++step_, std::move(recorded));
    }
    stepper_ = std::make_unique<Stepper>(spec_, recording_->colliders(), checkpoint->state);
    recording_->append(std::move(checkpoint));
    return true;
}

void Recorder::step() {
    const auto begun = std::chrono::steady_clock::now();
    const auto scripts = scripted_ ? scripted_->runScripts() : nullptr;
    if (scripts && scripts->error)
        return stop({scripts->error->message, noIndex, scripts});
    if (const auto culprit = stepper_->step())
        return stop({"its motion has blown up and is no longer finite", *culprit, scripts});
    ++step_;
    record({.scripts = scripts,
            .seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - begun).count()});
}

void Recorder::stop(Recording::Failure failure) {
    scripted_.reset();
    stepper_.reset();
    recording_->stop(std::move(failure));
}

void Recorder::record(RecordedStep recorded) {
    const StepperState& state = stepper_->state();
    const std::span events = stepper_->events();
    const auto previous = recording_->frame(step_ - 1);
    recorded.frame = previous && *previous == state.frame ? previous : std::make_shared<const Frame>(state.frame);
    if (!events.empty())
        recorded.events = std::make_shared<const std::vector<Event>>(events.begin(), events.end());
    sinceCheckpoint_.push_back(recorded);

    // The checkpoint comes first: whoever sees its step may at once make an edit that should find it.
    if (state.saved) {
        auto checkpoint = std::make_shared<const Checkpoint>(Checkpoint{state, std::exchange(sinceCheckpoint_, {})});
        known_->put(spec_->digest(step_), checkpoint);
        recording_->append(std::move(checkpoint));
    }
    recording_->append(step_, std::move(recorded));
}

} // namespace orrery
