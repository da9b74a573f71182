#pragma once

#include "engine/physics/backends/box2d/units.h"

namespace orrery::flat {

/// A collider seen along Z. With its skin, each piece is half a slop too large, so that two of them rest where the
/// true shapes touch.
struct Silhouette {
    std::vector<b2CircleShape> circles;
    std::vector<b2PolygonShape> polygons;
    std::vector<b2EdgeShape> edges;

    /// `frame` places the collider about the Box2D body's origin.
    static Silhouette of(const Collider& collider, const Pose& frame, bool isDynamic);
};

} // namespace orrery::flat
