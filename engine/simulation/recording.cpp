#include "engine/simulation/recording.h"

#include "engine/simulation/checkpoint.h"

namespace orrery {

void Recording::begin(Colliders colliders, bool needsStepping) {
    const std::scoped_lock lock(mutex_);
    if (colliders_)
        return;
    colliders_ = std::make_shared<const Colliders>(std::move(colliders));
    isEndless_ = !needsStepping;
    if (isEndless_)
        steps_.push_back({std::make_shared<const Frame>()});
    grown_.notify_all();
}

void Recording::append(std::int64_t step, RecordedStep recorded) {
    const std::scoped_lock lock(mutex_);
    if (step <= lastStepLocked())
        return;
    const bool isAtRest = !steps_.empty() && steps_.back().frame == recorded.frame;
    const std::size_t frameBytes = isAtRest ? 0 : std::span(*recorded.frame).size_bytes();
    const std::size_t eventBytes = recorded.events ? std::span(*recorded.events).size_bytes() : 0;
    const std::size_t scriptBytes = recorded.scripts ? recorded.scripts->bytes : 0;
    steps_.push_back(std::move(recorded));
    grow(sizeof(RecordedStep) + frameBytes + eventBytes + scriptBytes);
}

void Recording::append(std::shared_ptr<const Checkpoint> checkpoint) {
    const std::scoped_lock lock(mutex_);
    const std::int64_t step = checkpoint->state.step;
    const std::size_t bytes = checkpoint->state.bytes() + std::span(checkpoint->steps).size_bytes();
    if (checkpoints_.emplace(step, std::move(checkpoint)).second)
        grow(bytes);
}

void Recording::grow(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > mostBytes)
        failure_ = Failure{fmt::format("its recording has reached the limit of {} GiB", mostBytes >> 30)};
    grown_.notify_all();
}

void Recording::stop(Failure failure) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::move(failure);
    grown_.notify_all();
}

std::int64_t Recording::lastStep() const {
    const std::scoped_lock lock(mutex_);
    return lastStepLocked();
}

std::shared_ptr<const Frame> Recording::frame(std::int64_t step) const {
    const std::scoped_lock lock(mutex_);
    if (step < 0 || step > lastStepLocked())
        return nullptr;
    return steps_[isEndless_ ? 0 : static_cast<std::size_t>(step)].frame;
}

std::vector<RecordedStep> Recording::steps(std::int64_t first, std::int64_t last) const {
    const std::scoped_lock lock(mutex_);
    first = std::max(first, std::int64_t{0});
    last = std::min(last, std::ssize(steps_) - 1);
    if (isEndless_ || first > last)
        return {};
    return {steps_.begin() + first, steps_.begin() + last + 1};
}

std::vector<Event> Recording::events(std::int64_t first, std::int64_t last) const {
    std::vector<Event> events;
    for (const RecordedStep& recorded : steps(first, last))
        if (recorded.events)
            events.insert(events.end(), recorded.events->begin(), recorded.events->end());
    return events;
}

std::shared_ptr<const Checkpoint> Recording::checkpointBefore(std::int64_t step) const {
    const std::scoped_lock lock(mutex_);
    const auto next = checkpoints_.lower_bound(step);
    return next == checkpoints_.begin() ? nullptr : std::prev(next)->second;
}

std::shared_ptr<const Colliders> Recording::colliders() const {
    const std::scoped_lock lock(mutex_);
    return colliders_;
}

std::optional<Recording::Failure> Recording::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

std::size_t Recording::bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

bool Recording::isSettled(std::int64_t step) const {
    const std::scoped_lock lock(mutex_);
    return failure_ || step <= lastStepLocked();
}

void Recording::waitUntilSettled(std::int64_t step) const {
    std::unique_lock lock(mutex_);
    grown_.wait(lock, [&] { return failure_ || step <= lastStepLocked(); });
}

std::int64_t Recording::lastStepLocked() const {
    return isEndless_ ? neverStep : std::ssize(steps_) - 1;
}

} // namespace orrery
