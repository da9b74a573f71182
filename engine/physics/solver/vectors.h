#pragma once

#include "engine/core/math.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::rigid {

// GLM does these three with branches, which the processor cannot predict.
inline Vec3 abs(const Vec3& vector) {
    return {std::fabs(vector.x), std::fabs(vector.y), std::fabs(vector.z)};
}

inline bool overlap(const Bounds& a, const Bounds& b) {
    return largest(glm::max(a.min - b.max, b.min - a.max)) <= 0;
}

inline double partOf(const Vec3& vector, int axis) {
    return glm::value_ptr(vector)[axis];
}

/// Zero stays zero.
inline Vec3 unit(const Vec3& vector) {
    const double square = dot(vector, vector);
    return square > 0 ? vector * (1 / std::sqrt(square)) : Vec3(0);
}

inline int axisOfLargest(const Vec3& vector) {
    return std::max(int{vector.y > vector.x}, 2 * int{vector.z > std::max(vector.x, vector.y)});
}

/// Some direction of unit length across another.
inline Vec3 across(const Vec3& direction) {
    return unit(std::abs(direction.x) < 0.7 ? Vec3(0, direction.z, -direction.y) : Vec3(-direction.z, 0, direction.x));
}

} // namespace orrery::rigid
