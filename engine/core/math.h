#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <limits>

namespace orrery {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Quat = glm::dquat;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;
using Vec4f = glm::vec4;
using Triangle = glm::uvec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Quat noRotation{1, 0, 0, 0};

/// Degrees about the fixed X, then Y, then Z axis.
Quat quatFromEuler(const Vec3& degrees);
Vec3 eulerFromQuat(const Quat& rotation);
/// `axis` has unit length.
Quat rotationAbout(const Vec3& axis, double degrees);
/// Along the shorter arc.
Quat slerp(const Quat& from, const Quat& to, double fraction);

/// Components in file order: x, y, z, w.
inline Vec4 componentsOf(const Quat& q) {
    return {q.x, q.y, q.z, q.w};
}

inline Quat quatFromComponents(const Vec4& v) {
    return {v.w, v.x, v.y, v.z};
}

inline Mat3 diagonal(const Vec3& v) {
    return {v.x, 0, 0, 0, v.y, 0, 0, 0, v.z};
}

inline Vec3 unitAxis(int axis) {
    Vec3 unit(0);
    unit[axis] = 1;
    return unit;
}

inline double largest(const Vec3& v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

inline double smallest(const Vec3& v) {
    return glm::min(v.x, glm::min(v.y, v.z));
}

inline bool isFinite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// A rigid frame.
struct Pose {
    Vec3 position{0};
    Quat rotation = noRotation;

    Vec3 apply(const Vec3& point) const { return position + rotation * point; }
    Pose inverse() const { return {conjugate(rotation) * -position, conjugate(rotation)}; }
    Pose operator*(const Pose& inner) const { return {apply(inner.position), rotation * inner.rotation}; }
    bool operator==(const Pose&) const = default;
};

/// An axis-aligned box, empty until something is added.
struct Bounds {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    bool isEmpty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) / 2.0; }
    Vec3 size() const { return max - min; }
    double radius() const { return length(size()) / 2; }
    Vec3 corner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }
    Bounds grown(double margin) const { return {min - margin, max + margin}; }
    bool meets(const Bounds& other) const {
        return all(lessThanEqual(min, other.max)) && all(lessThanEqual(other.min, max));
    }
    void add(const Vec3& point) { add(Bounds{point, point}); }
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

/// The points `origin + distance * direction`.
struct Line {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1};

    Vec3 at(double distance) const { return origin + distance * direction; }
};

} // namespace orrery
