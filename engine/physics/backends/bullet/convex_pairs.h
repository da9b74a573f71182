#pragma once

#include <btBulletCollisionCommon.h>

#include <optional>
#include <vector>

namespace orrery {

struct PlacedConvex {
    const btConvexShape* shape = nullptr;
    btTransform frame;

    btVector3 farthestAlong(const btVector3& direction) const;
    /// A point inside it.
    btVector3 middle() const;
};

struct Nearness {
    btVector3 point;  // On the second shape.
    btVector3 normal; // Out of the second shape.
    double gap = 0;   // Negative where they overlap.
};

/// Where they are closest, or overlap most.
std::optional<Nearness> nearestBetween(const PlacedConvex& a, const PlacedConvex& b);
/// That point, or for two boxes the corners of their overlap.
std::vector<Nearness> contactsBetween(const PlacedConvex& a, const PlacedConvex& b);

} // namespace orrery
