#pragma once

#include "engine/core/mesh.h"

#include <vector>

namespace orrery {

/// A bounding volume hierarchy that intersects lines with triangles in double precision.
class TriangleTree {
public:
    TriangleTree(Points vertices, const Triangles& triangles);

    std::optional<Intersection> intersect(const Line& line) const;
    void visitTriangles(const BoundsTest& mayMatter, const TriangleVisitor& visit) const;

private:
    struct Branch {
        Bounds bounds;
        std::size_t first = 0; // Its triangles.
        std::size_t end = 0;
        std::size_t left = 0; // The right child follows it. Zero in a leaf.
    };

    void split(std::size_t index);
    template <class Test, class Visit>
    void walk(const Test& mayMatter, const Visit& visit) const;

    Points vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Branch> branches_;
};

/// The distance at which a line enters a box, zero if it starts inside.
std::optional<double> entryDistance(const Bounds& bounds, const Line& line);

} // namespace orrery
