#pragma once

#include "engine/physics/backends/builtin/math/vectors.h"

#include <vector>

namespace orrery::builtin {

/// A convex polyhedron about a point inside it. In a flat world it is a polygon, and its faces are its edges.
struct Hull {
    std::vector<Vec> vertices;
    std::vector<Vec> normals; // Of its faces.
};

/// All points within a radius of a convex core. Round things stand along their own Y axis.
struct Piece {
    enum class Core : std::uint8_t { Segment, Box, Cylinder, Cone, Oval, Hull, Facet };

    Core core = Core::Segment;
    Vec middle;
    /// Of a facet, which is a triangle of a mesh or a line of an outline, these are its corners less its middle.
    Mat axes;
    Vec extents;    // Half of its size. Of a facet, its outward normal.
    Fixed straight; // Half the length of a segment, or of the straight part between the halves of an oval.
    Fixed radius;
    const Hull* hull = nullptr;

    /// A line if `c` is `b`. It has no normal if its corners do not give one.
    static Piece facet(const Vec& a, const Vec& b, const Vec& c);
    const Vec& facetNormal() const { return extents; }

    Piece in(const Basis& frame) const;
    Piece moved(const Vec& offset) const;
    /// Of the core, for a direction of unit length.
    Vec furthest(const Vec& direction) const;
    /// The normal of the face that looks most that way. Zero where it is round.
    Vec faceTowards(const Vec& direction) const;
    Box bounds() const;
};

} // namespace orrery::builtin
