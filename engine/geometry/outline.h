#pragma once

#include "engine/geometry/collider.h"

#include <array>
#include <span>
#include <vector>

namespace orrery::flat {

using Segment = std::array<Vec2, 2>;

/// Positive if the way from `a` through `b` to `c` turns left: twice the area of the triangle.
inline double turnOf(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Anticlockwise, without the corners that stand out by less than `tolerance`. A sliver gives its two ends.
std::vector<Vec2> hullOf(std::vector<Vec2> points, double tolerance);

/// The edges that do not have a triangle on each side. A triangle thinner than `tolerance` counts as a line.
std::vector<Segment> outlineOf(std::span<const Vec2> points, std::span<const Triangle> triangles, double tolerance);

/// All points within a radius of a segment, which may have no length.
struct Stadium {
    Vec2 centre{0};
    Vec2 half{0};
    double radius = 0;
};

/// A collider seen along Z.
struct Shadow {
    std::vector<Stadium> rounds;
    std::vector<std::vector<Vec2>> polygons; // As from `hullOf`.
    std::vector<Segment> lines;              // The outline of its hollow parts.

    /// Of the collider at `frame`, times `scale`.
    static Shadow of(const Collider& collider, const Pose& frame, double scale, double tolerance);
};

} // namespace orrery::flat
