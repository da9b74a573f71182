#pragma once

#include "engine/physics/backends/builtin/math/fixed.h"

#include <algorithm>
#include <array>

namespace orrery::builtin {

struct Vec {
    Fixed x, y, z;

    Fixed& operator[](std::size_t axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    Fixed operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    Vec operator-() const { return {-x, -y, -z}; }
    Vec operator+(const Vec& other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec operator-(const Vec& other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec operator*(Fixed factor) const { return {x * factor, y * factor, z * factor}; }
    Vec operator*(const Vec& factors) const { return {x * factors.x, y * factors.y, z * factors.z}; }
    Vec operator/(Fixed divisor) const { return {x / divisor, y / divisor, z / divisor}; }
    Vec& operator+=(const Vec& other) { return *this = *this + other; }
    Vec& operator-=(const Vec& other) { return *this = *this - other; }
    bool operator==(const Vec&) const = default;
};

inline Vec splat(Fixed number) {
    return {number, number, number};
}
inline Vec half(const Vec& v) {
    return {half(v.x), half(v.y), half(v.z)};
}
inline Vec abs(const Vec& v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}
inline Fixed largest(const Vec& v) {
    return std::max({v.x, v.y, v.z});
}
inline Wide wideDot(const Vec& a, const Vec& b) {
    return sum(sum(times(a.x, b.x), times(a.y, b.y)), times(a.z, b.z));
}
inline Fixed dot(const Vec& a, const Vec& b) {
    return Fixed::rounded(wideDot(a, b));
}
inline Fixed length(const Vec& v) {
    return rootOf(wideDot(v, v));
}

/// An exact cross product.
using WideVec = std::array<Wide, 3>;

inline WideVec wideCross(const Vec& a, const Vec& b) {
    return {times(a.y, b.z) - times(a.z, b.y), times(a.z, b.x) - times(a.x, b.z), times(a.x, b.y) - times(a.y, b.x)};
}
inline Vec cross(const Vec& a, const Vec& b) {
    const auto [x, y, z] = wideCross(a, b);
    return {Fixed::rounded(x), Fixed::rounded(y), Fixed::rounded(z)};
}

/// Precise however short or long the vector is. Zero stays zero.
Vec unit(const WideVec& v);
inline Vec unit(const Vec& v) {
    return unit(WideVec{v.x.bits(), v.y.bits(), v.z.bits()});
}
/// In proportion to the area of the triangle of zero, `a` and `b` as it is seen against a normal of unit length.
Wide areaOf(const Vec& a, const Vec& b, const Vec& normal);

/// By columns.
struct Mat {
    std::array<Vec, 3> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    static Mat zero() { return {{{Vec(), Vec(), Vec()}}}; }
    Vec& operator[](std::size_t column) { return columns[column]; }
    const Vec& operator[](std::size_t column) const { return columns[column]; }
    Vec row(std::size_t index) const { return {columns[0][index], columns[1][index], columns[2][index]}; }
    Vec operator*(const Vec& v) const { return {dot(row(0), v), dot(row(1), v), dot(row(2), v)}; }
    Mat operator*(const Mat& inner) const { return {{*this * inner[0], *this * inner[1], *this * inner[2]}}; }
    Mat transposed() const { return {{row(0), row(1), row(2)}}; }
    /// By the transpose, which undoes a rotation.
    Vec back(const Vec& v) const { return {dot(columns[0], v), dot(columns[1], v), dot(columns[2], v)}; }
    /// The half extents of a box about a turned one.
    Vec spread(const Vec& extents) const {
        return {dot(abs(row(0)), extents), dot(abs(row(1)), extents), dot(abs(row(2)), extents)};
    }
};

/// A quaternion of unit length.
struct Rotation {
    Vec v;
    Fixed w = 1;

    Mat axes() const;
};

struct Basis {
    Vec origin;
    Mat axes;

    Vec apply(const Vec& point) const { return origin + axes * point; }
    Vec toLocal(const Vec& point) const { return axes.back(point - origin); }
};

struct Box {
    Vec low = splat(vast);
    Vec high = splat(-vast);

    static Box about(const Vec& centre, const Vec& extents) { return {centre - extents, centre + extents}; }
    bool isEmpty() const { return low.x > high.x; }
    Vec centre() const { return half(low + high); }
    Vec extents() const { return half(high - low); }
    Box grown(Fixed margin) const { return {low - splat(margin), high + splat(margin)}; }
    /// These two contain the box as it is seen from outside or inside a frame.
    Box outOf(const Basis& frame) const { return about(frame.apply(centre()), frame.axes.spread(extents())); }
    Box into(const Basis& frame) const {
        return about(frame.toLocal(centre()), frame.axes.transposed().spread(extents()));
    }

    bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y), std::max(high.z, other.high.z)};
    }
    void add(const Vec& point) { add(Box{point, point}); }
};

} // namespace orrery::builtin
