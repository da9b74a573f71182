#include "engine/timeline/motions.h"

#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

/// Longer tracks are quicker to search in place than to copy at each edit.
constexpr std::size_t mostCopiedKeys = 32;

bool hasSamples(const Motions::Mover& mover) {
    return mover.position.count > 0 && mover.rotation.count > 0 && mover.scale.count > 0;
}

} // namespace

void Motions::add(std::size_t occurrence, const Node& node, bool changesLook) {
    const std::size_t before = samples_->size();
    Mover mover{occurrence,
                changesLook,
                false,
                copy(node, attr::position),
                copy(node, attr::rotation),
                copy(node, attr::scale)};
    mover.isCopied = hasSamples(mover);
    if (!mover.isCopied)
        samples_->resize(before);
    movers_.push_back(mover);
}

Motions::Curve Motions::copy(const Node& node, const AttributeInfo& attribute) {
    const auto first = static_cast<std::uint32_t>(samples_->size());
    const auto append = [&](double time, const Value& value) {
        const auto* vector = std::get_if<Vec3>(&value);
        if (vector)
            samples_->push_back({time, *vector});
        return vector != nullptr;
    };
    const Track* track = node.track(attribute);
    if (!track)
        return {first, append(0, node.attributes.value(attribute)) ? 1U : 0U};
    const bool isPlain = track->loop == Loop{} && track->keys.size() <= mostCopiedKeys &&
                         std::ranges::all_of(track->keys, [&](const Key& key) {
                             return key.ease.curve == Ease::Curve::Linear && append(key.time, key.value);
                         });
    return {first, isPlain ? static_cast<std::uint32_t>(track->keys.size()) : 0};
}

bool Motions::forget(std::span<const std::size_t> occurrences) {
    for (const std::size_t occurrence : occurrences) {
        const auto mover = std::ranges::lower_bound(movers_, occurrence, {}, &Mover::occurrence);
        if (mover != movers_.end() && mover->occurrence == occurrence && mover->isCopied) {
            mover->isCopied = false;
            ++forgotten_;
        }
    }
    return forgotten_ <= 64 + movers_.size() / 8;
}

Transform Motions::transformOf(const Mover& mover, const Node& node, double time) const {
    return mover.isCopied ? sampled(mover, time) : transformAt(node, time);
}

Vec3 Motions::scaleOf(const Mover& mover, const Node& node, double time) const {
    return mover.isCopied ? valueOf(mover.scale, time) : valueAt(node, attr::scale, time);
}

std::shared_ptr<const std::vector<Transform>> Motions::recall(double time) const {
    const std::scoped_lock lock(memory_->mutex);
    if (std::exchange(memory_->time, time) != time) {
        memory_->transforms.reset();
    } else if (!memory_->transforms) {
        std::vector<Transform> transforms;
        transforms.reserve(movers_.size());
        for (const Mover& mover : movers_)
            transforms.push_back(hasSamples(mover) ? sampled(mover, time) : Transform());
        memory_->transforms = std::make_shared<const std::vector<Transform>>(std::move(transforms));
    }
    return memory_->transforms;
}

Transform Motions::sampled(const Mover& mover, double time) const {
    return {valueOf(mover.position, time), quatFromEuler(valueOf(mover.rotation, time)), valueOf(mover.scale, time)};
}

Vec3 Motions::valueOf(Curve curve, double time) const {
    const Sample* from = samples_->data() + curve.first;
    const Sample* last = from + curve.count - 1;
    if (time >= last->time)
        return last->value;
    while (from != last && from[1].time <= time)
        ++from;
    if (time <= from->time)
        return from->value;
    const double progress = (time - from->time) / (from[1].time - from->time);
    return clamp(from->value + (from[1].value - from->value) * progress, Range{}.min, Range{}.max);
}

} // namespace orrery
