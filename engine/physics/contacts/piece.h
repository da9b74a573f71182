#pragma once

#include "engine/core/few.h"
#include "engine/physics/solver/vectors.h"

#include <cstdint>
#include <vector>

/// The dynamics that all backends share. It uses only arithmetic that gives the same bits on every machine.
namespace orrery::rigid {

inline constexpr std::size_t mostFaceCorners = 16;

/// A convex polyhedron about a point inside it. In a flat world it is a polygon, and its faces are its edges.
struct Hull {
    struct Face {
        Vec3 normal{0};
        std::vector<Vec3> corners; // In order round it, and at most `mostFaceCorners`.
    };

    std::vector<Vec3> vertices;
    std::vector<Face> faces;
};

/// The part of a surface that looks most in some direction: a point, a segment or a polygon.
struct Feature {
    Few<Vec3, mostFaceCorners> corners;
    Vec3 normal{0}; // Zero unless it is a face.
};

/// A rigid frame whose rotation is ready for use.
struct Basis {
    Vec3 origin{0};
    Mat3 axes{1};

    Vec3 apply(const Vec3& point) const { return origin + axes * point; }
    Vec3 toLocal(const Vec3& point) const { return (point - origin) * axes; }
    /// These two contain a box as it is seen from outside or inside the frame.
    Bounds outOf(const Bounds& box) const;
    Bounds into(const Bounds& box) const;
};

/// All points within a radius of a convex core. Round things stand along their own Y axis.
struct Piece {
    /// A facet is a triangle of a mesh, or a line of an outline.
    enum class Core : std::uint8_t { Segment, Box, Cylinder, Cone, Oval, Hull, Facet };

    Core core = Core::Segment;
    std::uint32_t part = 0; // Of its collider.
    Vec3 middle{0};
    Mat3 axes{1};        // Of a facet, its corners less its middle.
    Vec3 extents{0};     // Half of its size. Of a facet, its outward normal.
    double straight = 0; // Half the length of a segment, or of the straight part between the halves of an oval.
    double radius = 0;
    const Hull* hull = nullptr;

    /// A line if `c` is `b`. Its normal is zero if its corners give none.
    static Piece facet(const Vec3& a, const Vec3& b, const Vec3& c);
    const Vec3& facetNormal() const { return extents; }
    bool isBall() const { return core == Core::Segment && straight == 0; }

    Piece in(const Basis& frame) const;
    Piece moved(const Vec3& offset) const;
    Bounds bounds() const;

    // These take directions of unit length.
    /// Of the core.
    Vec3 furthest(const Vec3& direction) const;
    double reach(const Vec3& direction) const {
        if (core == Core::Box)
            return dot(middle, direction) + dot(abs(direction * axes), extents);
        return dot(furthest(direction), direction) + radius;
    }
    /// Of the core.
    Feature featureTowards(const Vec3& direction) const;
    /// The normal of that feature.
    Vec3 faceTowards(const Vec3& direction) const;
};

} // namespace orrery::rigid
