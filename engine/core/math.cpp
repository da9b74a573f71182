#include "engine/core/math.h"

#include "engine/core/portable_math.h"

namespace orrery {
namespace {

/// sin(share · arc) / sin(arc) for two shares, as a series in `sag`, which is 1 − cos(arc) and must be small.
Vec2 slerpWeights(const Vec2& shares, double sag) {
    Vec2 sums(1);
#pragma GCC unroll 7
    for (int term = 7; term >= 1; --term)
        sums = 1.0 + (double(term * term) - shares * shares) * (sag * (1.0 / (term * (2 * term + 1)))) * sums;
    return shares * sums;
}

} // namespace

Quat quatFromEuler(const Vec3& degrees) {
    if (degrees == Vec3(0))
        return noRotation;
    const auto halves = portable::sinCosDegrees(degrees.x / 2, degrees.y / 2, degrees.z / 2);
    const auto [sx, cx] = halves[0];
    const auto [sy, cy] = halves[1];
    const auto [sz, cz] = halves[2];
    return {cx * cy * cz + sx * sy * sz, sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz};
}

Vec3 eulerFromQuat(const Quat& rotation) {
    const Mat3 m = mat3_cast(rotation);
    const double cosY = std::sqrt(m[0].x * m[0].x + m[0].y * m[0].y);
    const double y = portable::atan2Degrees(-m[0].z, cosY);
    const bool gimbalLocked = cosY < 1e-8;
    if (gimbalLocked)
        return {portable::atan2Degrees(-m[2].y, m[1].y), y, 0};
    const Vec3 angles(portable::atan2Degrees(m[1].z, m[2].z), y, portable::atan2Degrees(m[0].y, m[0].x));
    // Two sets of angles give each rotation. A turn about Y should read 0, 150, 0 and not 180, 30, 180.
    if (std::abs(angles.x) > 135 && std::abs(angles.z) > 135)
        return {angles.x - std::copysign(180.0, angles.x), (y < 0 ? -180 : 180) - y,
                angles.z - std::copysign(180.0, angles.z)};
    return angles;
}

Quat rotationAbout(const Vec3& axis, double degrees) {
    const auto [sine, cosine] = portable::sinCosDegrees(degrees / 2);
    return {cosine, axis * sine};
}

Quat slerp(const Quat& from, const Quat& to, double fraction) {
    if (from == to)
        return from;
    const Vec4 a = componentsOf(from);
    const Vec4 b = dot(from, to) < 0 ? -componentsOf(to) : componentsOf(to);
    // Neighbouring steps and dense keys are this close, and need no trigonometry.
    if (const double sag = dot(a - b, a - b) / 2; sag * std::max(fraction * fraction, 1.0) < 0.01) {
        const Vec2 weights = slerpWeights({1 - fraction, fraction}, sag);
        return quatFromComponents(normalize(a * weights.x + b * weights.y));
    }
    const double arc = 2 * portable::atan2Degrees(length(a - b), length(a + b));
    return quatFromComponents(normalize(a * portable::sinCosDegrees(arc * (1 - fraction)).sin +
                                        b * portable::sinCosDegrees(arc * fraction).sin));
}

} // namespace orrery
