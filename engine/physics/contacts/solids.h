#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/contacts/piece.h"

#include <memory>

namespace orrery::rigid {

/// Convex pieces, with the hulls that they point to.
struct Solids {
    std::vector<Piece> pieces;
    std::vector<std::shared_ptr<const Hull>> hulls;

    /// Of a convex part.
    void add(const ColliderPart& part);
    /// Anticlockwise in the XY plane.
    void addPolygon(std::span<const Vec2> outline);
    /// All points of that plane within a radius of a segment.
    void addStadium(const Vec2& centre, const Vec2& half, double radius);

private:
    void addPolyhedron(const ColliderPart& part);
    void addHull(Hull hull, const Vec3& middle);
};

} // namespace orrery::rigid
