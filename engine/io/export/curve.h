#pragma once

#include "engine/core/result.h"
#include "engine/scene/track.h"

namespace orrery::exporting {

/// How long a jump takes on a curve that is otherwise continuous, in seconds.
inline constexpr double jumpTime = 1e-4;

/// Keys as model files hold them: one interpolation throughout, no time before zero, and rotations as quaternions.
struct Curve {
    enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

    Interpolation interpolation = Interpolation::Linear;
    std::vector<double> times;
    std::vector<Vec4f> values; // For each key of a cubic curve: the slope into it, its value, and the slope out.

    static Curve constant(const Vec4& value) { return {Interpolation::Step, {0}, {Vec4f(value)}}; }

    void add(double time, const Vec4& value);
    /// Not for rotations.
    Vec4 at(double time) const;
};

/// The track's own keys if a curve can hold them, and else samples. A loop is repeated up to `until`.
Result<Curve> curveOf(const Track& track, double until);
/// The same motion with linear interpolation. Not for rotations.
Curve linearised(const Curve& curve);

/// Of the two quaternions that stand for the rotation, the one nearer to `reference`.
inline Vec4 onSideOf(const Vec4& reference, const Vec4& rotation) {
    return dot(reference, rotation) < 0 ? -rotation : rotation;
}

} // namespace orrery::exporting
