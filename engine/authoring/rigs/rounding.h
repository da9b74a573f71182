#pragma once

#include "engine/core/math.h"
#include "engine/core/text.h"

/// Numbers that read well in the inspector.
namespace orrery::ragdoll {

inline double rounded(double number, int digits) {
    return parseNumber(fmt::format("{:.{}e}", number, digits - 1)).value_or(number);
}

/// To that many digits of its largest component.
inline Vec3 rounded(const Vec3& vector, int digits) {
    double least = 1;
    for (int digit = 1; digit < digits; ++digit)
        least *= 10;
    double grain = 1;
    while (largest(abs(vector)) * grain < least && grain < 1e9)
        grain *= 10;
    return round(vector * grain) / grain + 0.0;
}

inline Vec3 anglesOf(const Quat& rotation) {
    return round(eulerFromQuat(normalize(rotation)) * 100.0) / 100.0 + 0.0;
}

} // namespace orrery::ragdoll
