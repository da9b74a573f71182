#pragma once

#include "engine/core/portable_math.h"
#include "engine/core/text.h"
#include "engine/physics/world.h"

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace orrery::flat {

/// Box2D's tolerances are fixed in its own unit. In quarters of a metre they come to about a millimetre.
inline constexpr double unitsPerMetre = 4;
/// How far Box2D lets resting shapes overlap, in its unit.
inline constexpr double slop = b2_linearSlop;
inline constexpr Vec3 planeNormal{0, 0, 1};

inline b2Vec2 narrowed(const Vec2& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// Of a position, a velocity or anything else that is in proportion to length.
inline b2Vec2 toUnits(const Vec3& v) {
    return narrowed(Vec2(v) * unitsPerMetre);
}

inline Vec3 toMetres(const b2Vec2& v) {
    return Vec3(v.x, v.y, 0) / unitsPerMetre;
}

/// For a setting, such as a motor's strength, whose huge values all mean the same.
inline float saturated(double value) {
    return static_cast<float>(std::clamp(value, -1e15, 1e15));
}

/// Box2D aborts once its single precision overflows, so whatever could take it there stops the world first.
inline void requireAtMost(double most, double value, std::string_view what, std::string_view unit) {
    if (!(std::abs(value) <= most))
        throw std::runtime_error(
            fmt::format("{} is {:g} {}, and a 2D world allows at most {:g} {}", what, value, unit, most, unit));
}

/// The part of a rotation that is about the plane's normal, within half a turn of `near`. In radians.
inline double twistOf(const Quat& rotation, double near) {
    const double degrees = 2 * portable::atan2Degrees(rotation.z, rotation.w);
    return near + glm::radians(std::remainder(degrees - glm::degrees(near), 360.0));
}

} // namespace orrery::flat
