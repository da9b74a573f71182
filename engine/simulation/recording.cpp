#include "engine/simulation/recording.h"

namespace orrery {

void Recording::begin(Colliders colliders, bool hasDynamicBodies) {
    const std::scoped_lock lock(mutex_);
    if (colliders_)
        return;
    colliders_ = std::make_shared<const Colliders>(std::move(colliders));
    isEndless_ = !hasDynamicBodies;
    if (isEndless_)
        frames_.push_back(std::make_shared<const Frame>());
    grown_.notify_all();
}

void Recording::append(std::int64_t step, const Frame& frame) {
    const std::scoped_lock lock(mutex_);
    if (step <= lastStepLocked())
        return;
    const bool isAtRest = !frames_.empty() && *frames_.back() == frame;
    frames_.push_back(isAtRest ? frames_.back() : std::make_shared<const Frame>(frame));
    bytes_ += sizeof(frames_.back()) + (isAtRest ? 0 : frame.size() * sizeof(Frame::value_type));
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
    return frames_[isEndless_ ? 0 : static_cast<std::size_t>(step)];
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
    return isEndless_ ? std::numeric_limits<std::int64_t>::max() : std::ssize(frames_) - 1;
}

} // namespace orrery
