#include "engine/curves/evaluation.h"

#include "engine/curves/easing.h"

#include <algorithm>

namespace orrery {
namespace {

/// The components of `value` in the form of `like`; a quaternion is taken on the near side of `like`.
Vec4 componentsLike(const Value& value, const Value& like) {
    if (const auto* reference = std::get_if<Quat>(&like)) {
        const Quat rotation = valueAs<Quat>(value);
        return componentsOf(dot(rotation, *reference) < 0 ? -rotation : rotation);
    }
    const auto* rotation = std::get_if<Quat>(&value);
    return rotation ? Vec4(eulerFromQuat(*rotation), 0) : componentsOf(value);
}

Vec4 spline(const KeyList& keys, std::size_t index, double progress) {
    const Key& from = keys[index];
    const Key& to = keys[index + 1];
    const double span = to.time - from.time;
    const Vec4 start = componentsOf(from.value);
    const Vec4 end = componentsLike(to.value, from.value);
    const Vec4 leave = span * (from.outTangent ? *from.outTangent : automaticTangent(keys, index));
    Vec4 arrive = span * (to.inTangent ? *to.inTangent : automaticTangent(keys, index + 1));
    if (end != componentsOf(to.value))
        arrive = -arrive; // The quaternion was taken with its other sign.
    const Vec4 change = end - start;
    return start + progress * (leave + progress * (3.0 * change - 2.0 * leave - arrive +
                                                   progress * (leave + arrive - 2.0 * change)));
}

} // namespace

double Loop::folded(double time) const {
    if (length <= 0 || time <= start + length)
        return time;
    const double into = std::fmod(time - start, length);
    return start + (into == 0 ? length : into);
}

Value evaluate(const KeyList& keys, const KeyRules& rules, double time) {
    time = rules.loop.folded(time);
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin())
        return next->value;
    const Key& from = *(next - 1);
    if (next == keys.end() || rules.jumps || time == from.time || from.ease.curve == Ease::Curve::Step)
        return from.value;

    const double progress = (time - from.time) / (next->time - from.time);
    const bool isSpline = from.ease.curve == Ease::Curve::Spline && from.value.index() == next->value.index();
    if (!isSpline && (std::holds_alternative<Quat>(from.value) || std::holds_alternative<Quat>(next->value)))
        return slerp(valueAs<Quat>(from.value), valueAs<Quat>(next->value), eased(from.ease, progress));

    const Vec4 start = componentsOf(from.value);
    const Vec4 mixed = isSpline ? spline(keys, static_cast<std::size_t>(next - keys.begin()) - 1, progress)
                                : start + (componentsOf(next->value) - start) * eased(from.ease, progress);
    return withComponents(from.value, clamp(mixed, rules.range.min, rules.range.max));
}

Vec4 automaticTangent(const KeyList& keys, std::size_t key) {
    if (key == 0 || key + 1 == keys.size())
        return Vec4(0);
    const Key& before = keys[key - 1];
    const Key& here = keys[key];
    const Key& after = keys[key + 1];
    const Vec4 value = componentsOf(here.value);
    const Vec4 in = (value - componentsLike(before.value, here.value)) / (here.time - before.time);
    const Vec4 out = (componentsLike(after.value, here.value) - value) / (after.time - here.time);
    Vec4 tangent(0);
    for (int i = 0; i < 4; ++i)
        if (in[i] * out[i] > 0)
            tangent[i] = 2 * in[i] * out[i] / (in[i] + out[i]);
    return tangent;
}

void hashMotion(Hasher& hasher, const KeyList& keys, const KeyRules& rules, double until) {
    for (std::size_t index = 0; index + 1 < keys.size() && keys[index].time <= until; ++index) {
        const Key& from = keys[index];
        const Key& to = keys[index + 1];
        const bool jumps = rules.jumps || from.ease.curve == Ease::Curve::Step;
        const bool isSpline = from.ease.curve == Ease::Curve::Spline;
        const bool holds = from.value == to.value && !isSpline && !std::holds_alternative<Quat>(from.value);
        if (holds || (jumps && to.time > until))
            continue;
        hasher.add(from.time, to.time, from.ease, rules.range, rules.jumps);
        hashValue(hasher, from.value);
        hashValue(hasher, to.value);
        if (isSpline)
            hasher.add(from.outTangent.value_or(automaticTangent(keys, index)),
                       to.inTangent.value_or(automaticTangent(keys, index + 1)));
    }
    if (rules.loop.length > 0 && until > rules.loop.start + rules.loop.length)
        hasher.add(rules.loop);
}

} // namespace orrery
