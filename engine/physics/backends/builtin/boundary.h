#pragma once

#include "engine/core/math.h"
#include "engine/physics/backends/builtin/math/vectors.h"

/// Where floating point ends. A number goes in as the nearest multiple of 2^-32, and comes out exactly if it is
/// below 2^21.
namespace orrery::builtin {

inline Fixed toFixed(double number) {
    if (!(std::abs(number) < 0x1p31))
        leaveRange();
    return Fixed::fromBits(static_cast<std::int64_t>(number * 0x1p32 + std::copysign(0.5, number)));
}

/// For a strength or a reach, which anything larger would not change.
inline Fixed toFixedAtMost(double number) {
    return toFixed(std::clamp(number, -1e9, 1e9));
}

inline Vec toFixed(const Vec3& v) {
    return {toFixed(v.x), toFixed(v.y), toFixed(v.z)};
}

inline Mat toFixed(const Mat3& m) {
    return {{toFixed(m[0]), toFixed(m[1]), toFixed(m[2])}};
}

inline Rotation toFixed(const Quat& q) {
    return {toFixed(Vec3(q.x, q.y, q.z)), toFixed(q.w)};
}

inline double toDouble(Fixed number) {
    return static_cast<double>(number.bits()) * 0x1p-32;
}

inline Vec3 toDouble(const Vec& v) {
    return {toDouble(v.x), toDouble(v.y), toDouble(v.z)};
}

} // namespace orrery::builtin
