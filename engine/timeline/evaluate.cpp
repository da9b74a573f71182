#include "engine/timeline/evaluate.h"

#include "engine/timeline/easing.h"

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

Vec4 spline(const Track& track, std::size_t index, double progress) {
    const Key& from = track.keys[index];
    const Key& to = track.keys[index + 1];
    const double span = to.time - from.time;
    const Vec4 start = componentsOf(from.value);
    const Vec4 end = componentsLike(to.value, from.value);
    const Vec4 leave = span * (from.outTangent ? *from.outTangent : automaticTangent(track, index));
    Vec4 arrive = span * (to.inTangent ? *to.inTangent : automaticTangent(track, index + 1));
    if (end != componentsOf(to.value))
        arrive = -arrive; // The quaternion was taken with its other sign.
    const Vec4 change = end - start;
    return start + progress * (leave + progress * (3.0 * change - 2.0 * leave - arrive +
                                                   progress * (leave + arrive - 2.0 * change)));
}

} // namespace

Value evaluate(const Track& track, double time) {
    time = track.folded(time);
    const auto next = std::ranges::upper_bound(track.keys, time, {}, &Key::time);
    if (next == track.keys.begin())
        return next->value;
    const Key& from = *(next - 1);
    const ValueType type = track.attribute->type;
    const bool isDiscrete = type == ValueType::Flag || type == ValueType::Choice;
    if (next == track.keys.end() || isDiscrete || time == from.time || from.ease.curve == Ease::Curve::Step)
        return from.value;

    const double progress = (time - from.time) / (next->time - from.time);
    const bool isSpline = from.ease.curve == Ease::Curve::Spline && from.value.index() == next->value.index();
    if (!isSpline && (std::holds_alternative<Quat>(from.value) || std::holds_alternative<Quat>(next->value)))
        return slerp(valueAs<Quat>(from.value), valueAs<Quat>(next->value), eased(from.ease, progress));

    const Vec4 start = componentsOf(from.value);
    const Vec4 mixed = isSpline ? spline(track, static_cast<std::size_t>(next - track.keys.begin()) - 1, progress)
                                : start + (componentsOf(next->value) - start) * eased(from.ease, progress);
    return withComponents(from.value, clamp(mixed, track.attribute->range.min, track.attribute->range.max));
}

Vec4 automaticTangent(const Track& track, std::size_t key) {
    if (key == 0 || key + 1 == track.keys.size())
        return Vec4(0);
    const Key& before = track.keys[key - 1];
    const Key& here = track.keys[key];
    const Key& after = track.keys[key + 1];
    const Vec4 value = componentsOf(here.value);
    const Vec4 in = (value - componentsLike(before.value, here.value)) / (here.time - before.time);
    const Vec4 out = (componentsLike(after.value, here.value) - value) / (after.time - here.time);
    Vec4 tangent(0);
    for (int i = 0; i < 4; ++i)
        if (in[i] * out[i] > 0)
            tangent[i] = 2 * in[i] * out[i] / (in[i] + out[i]);
    return tangent;
}

Value valueAt(const Node& node, const AttributeInfo& attribute, Time time) {
    const Track* track = node.track(attribute);
    return track && time ? evaluate(*track, *time) : node.attributes.value(attribute);
}

Transform transformAt(const Node& node, Time time) {
    return {valueAt(node, attr::position, time), valueAt(node, attr::rotation, time), valueAt(node, attr::scale, time)};
}

bool existsAt(const Node& node, Time time) {
    return !time || (*time >= node.get(attr::spawn) && *time < node.get(attr::despawn));
}

} // namespace orrery
