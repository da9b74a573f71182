#include "engine/capture/fork/recorded_keys.h"

#include "engine/scene/attributes/transform.h"

#include <utility>

namespace orrery::captured {

void RecordedKeys::add(double time, const Vec4& value, bool jumps) {
    constexpr double shortestGap = 1e-5;
    if (thinner_ && time < thinner_->last().time + shortestGap)
        return;
    const Thinner::Sample sample{time, clamp(value, attribute_->range.min, attribute_->range.max)};
    if (thinner_ && !(jumps && sample.value != thinner_->last().value)) {
        if (const auto needed = thinner_->add(sample))
            keep(*needed);
        return;
    }
    if (thinner_) {
        keepLast();
        keys_.back().ease = {Ease::Curve::Step};
    }
    keep(sample);
    thinner_.emplace(sample, tolerance_,
                     std::holds_alternative<Quat>(like_) ? Thinner::Blend::Spherical : Thinner::Blend::Straight);
}

void RecordedKeys::keep(const Thinner::Sample& sample) {
    keys_.push_back({sample.time, withComponents(like_, sample.value)});
}

void RecordedKeys::keepLast() {
    if (thinner_ && thinner_->last().time > keys_.back().time)
        keep(thinner_->last());
}

bool RecordedKeys::moveTo(Node& node) {
    keepLast();
    if (std::ranges::all_of(keys_, [&](const Key& key) { return key.value == keys_.front().value; }))
        return false;
    node.editTrack(*attribute_).keys = std::move(keys_);
    return true;
}

RecordedMotion::RecordedMotion() : positions_(attr::position, Vec3(0)), rotations_(attr::rotation, noRotation) {}

void RecordedMotion::add(double time, const Pose& pose) {
    if (waiting_)
        addWaiting(distance(waiting_->second.position, pose.position));
    waiting_ = {time, pose};
}

void RecordedMotion::addWaiting(double nextMove) {
    constexpr double leastJump = 0.25;
    const auto& [time, pose] = *waiting_;
    const bool jumps = move_ > leastJump + 2 * std::max(earlierMove_, nextMove);
    positions_.add(time, Vec4(pose.position, 0), jumps);
    rotations_.add(time, componentsOf(pose.rotation), jumps);
    earlierMove_ = std::exchange(move_, nextMove);
}

bool RecordedMotion::moveTo(Node& node) {
    if (waiting_)
        addWaiting(0);
    const bool travels = positions_.moveTo(node);
    return rotations_.moveTo(node) || travels;
}

} // namespace orrery::captured
