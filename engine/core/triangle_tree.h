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
        int axis = 0;         // Along which the children are in order.
    };

    struct Item {
        Vec3f middle; // Three times its centre.
        Triangle triangle;
    };

    void split(std::size_t index, std::span<Item> items);
    /// It first enters the child that is earlier along `direction`.
    template <class Test, class Visit>
    void walk(const Vec3& direction, const Test& mayMatter, const Visit& visit) const;

    Points vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Branch> branches_;
};

/// The distance at which a line enters a box, zero if it starts inside.
std::optional<double> entryDistance(const Bounds& bounds, const Line& line);

} // namespace orrery
