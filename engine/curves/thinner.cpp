#include "engine/curves/thinner.h"

#include "engine/core/portable_math.h"

#include <numbers>
#include <utility>

namespace orrery {
namespace {

/// Just short of half a turn, at which a blend could go either way round.
constexpr double widestHalfAngle = 1.5;

} // namespace

std::optional<Thinner::Sample> Thinner::add(const Sample& sample) {
    const Sample previous = std::exchange(last_, sample);
    Vec4 offset = offsetOf(sample.value);
    const Vec4 slope = offset / (sample.time - kept_.time);
    const bool turnsTooFar = blend_ == Blend::Spherical && length(offset) > widestHalfAngle;
    const bool isNeeded = previous.time > kept_.time && (turnsTooFar || clamp(slope, lowest_, highest_) != slope);
    if (isNeeded) {
        kept_ = previous;
        lowest_ = Vec4(-infinity);
        highest_ = Vec4(infinity);
        offset = offsetOf(sample.value);
    }
    lowest_ = max(lowest_, (offset - tolerance_) / (sample.time - kept_.time));
    highest_ = min(highest_, (offset + tolerance_) / (sample.time - kept_.time));
    return isNeeded ? std::optional(previous) : std::nullopt;
}

Vec4 Thinner::offsetOf(const Vec4& value) const {
    if (blend_ == Blend::Straight)
        return value - kept_.value;
    const Quat turn = conjugate(quatFromComponents(kept_.value)) * quatFromComponents(value);
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    const double sine = length(axis);
    const double halfAngle = portable::atan2Degrees(sine, std::abs(turn.w)) * std::numbers::pi / 180;
    return sine > 0 ? Vec4(axis * (halfAngle / sine), 0) : Vec4(0);
}

void thin(KeyList& keys, double tolerance) {
    if (keys.size() < 3)
        return;
    const std::vector<Key> all = std::exchange(keys.edit(), {});
    const auto sampleOf = [](const Key& key) { return Thinner::Sample{key.time, componentsOf(key.value)}; };
    const bool areRotations = std::holds_alternative<Quat>(all.front().value);
    Thinner thinner(sampleOf(all.front()), tolerance / std::numbers::sqrt3,
                    areRotations ? Thinner::Blend::Spherical : Thinner::Blend::Straight);
    keys.edit().push_back(all.front());
    for (std::size_t index = 1; index < all.size(); ++index)
        if (thinner.add(sampleOf(all[index])))
            keys.edit().push_back(all[index - 1]);
    keys.edit().push_back(all.back());
}

} // namespace orrery
