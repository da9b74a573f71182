#include "engine/curves/jumps.h"

#include <algorithm>

namespace orrery {
namespace {

/// Files hold keys in single precision, so the two ends of a seamless loop may differ by this much.
constexpr double widestSeam = 1e-6;

bool differ(const Value& a, const Value& b, bool areRotations) {
    if (!areRotations)
        return distance(componentsOf(a), componentsOf(b)) > widestSeam;
    const Vec4 first = componentsOf(valueAs<Quat>(a));
    const Vec4 second = componentsOf(valueAs<Quat>(b));
    return std::min(distance(first, second), distance(first, -second)) > widestSeam;
}

/// Within the first pass of a loop.
std::optional<double> lastSteppedKey(const KeyCurve& curve, double from, double to, bool isRotation) {
    const KeyList& keys = *curve.keys;
    for (auto key = std::ranges::upper_bound(keys, to, {}, &Key::time) - 1; key > keys.begin() && key->time > from;
         --key)
        if (const Key& held = key[-1];
            (curve.rules.jumps || held.ease.curve == Ease::Curve::Step) && differ(held.value, key->value, isRotation))
            return key->time;
    return std::nullopt;
}

std::optional<double> lastJump(const KeyCurve& curve, double from, double to, bool isRotation) {
    const Loop& loop = curve.rules.loop;
    const double first = loop.folded(from);
    const double last = loop.folded(to);
    const bool wraps = (to - last) - (from - first) > loop.length / 2;
    if (const auto key = lastSteppedKey(curve, wraps ? loop.start : first, last, isRotation))
        return to - (last - *key);
    if (!wraps)
        return std::nullopt;
    const double end = loop.start + loop.length;
    const auto valueAt = [&](double time) { return evaluate(*curve.keys, curve.rules, time); };
    if (differ(valueAt(end), valueAt(loop.start), isRotation))
        return to - (last - loop.start);
    const auto key = lastSteppedKey(curve, first, end, isRotation);
    return key ? std::optional(from + (*key - first)) : std::nullopt;
}

} // namespace

std::optional<double> lastJumpOf(const Keyed<Vec3>& keyed, double from, double to) {
    return keyed.curve ? lastJump(*keyed.curve, from, to, false) : std::nullopt;
}

std::optional<double> lastJumpOf(const Keyed<Quat>& keyed, double from, double to) {
    return keyed.curve ? lastJump(*keyed.curve, from, to, true) : std::nullopt;
}

} // namespace orrery
