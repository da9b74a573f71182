#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

/// All points within a radius of a convex core, which is known by its furthest point in each direction. A sphere's
/// core is a point and a capsule's a segment, so distances to them are exact.
class Convex {
public:
    /// Of a hollow part, its hull. The part must outlive the result.
    static Convex of(const ColliderPart& part, const Pose& body);
    static Convex point(const Vec3& point);
    static Convex triangle(const Vec3& a, const Vec3& b, const Vec3& c);

    Convex moved(const Vec3& offset) const;
    Convex grown(double margin) const;

    /// A point inside.
    const Vec3& middle() const { return middle_; }
    double radius() const { return radius_; }
    /// Of the core.
    Vec3 furthest(const Vec3& direction) const;
    /// The largest dot product of a direction of unit length with any of its points.
    double reach(const Vec3& direction) const { return dot(furthest(direction), direction) + radius_; }
    Bounds bounds() const;
    /// Of a triangle with an area: the side from which it looks anticlockwise.
    std::optional<Vec3> faceNormal() const;
    /// No coordinate is much larger than this.
    double magnitude() const { return largest(abs(origin_)) + size_; }

private:
    enum class Core : std::uint8_t { Segment, Triangle, Box, Capsule, Cylinder, Cone, Hull };

    Vec3 furthestUnscaled(const Vec3& direction) const;

    Core core_ = Core::Segment;
    Vec3 origin_{0};
    Mat3 linear_{0}; // A triangle's corners are its columns.
    Vec3 middle_{0};
    double size_ = 0;
    double radius_ = 0;
    double halfStraight_ = 0;
    std::span<const Vec3f> vertices_;
};

/// Of unit length, and square to the longest side even of a sliver. None for points in a line.
std::optional<Vec3> normalOf(const Vec3& a, const Vec3& b, const Vec3& c);

/// Shapes that are closer than this touch.
inline double toleranceOf(const Convex& a, const Convex& b) {
    return 1e-9 + 1e-13 * (a.magnitude() + b.magnitude());
}

/// How far `a` must move along a direction of unit length until a plane across it parts the two.
inline double depthAlong(const Vec3& direction, const Convex& a, const Convex& b) {
    return b.reach(direction) + a.reach(-direction);
}

} // namespace orrery
