#pragma once

#include "engine/geometry/proximity.h"
#include "engine/geometry/ray.h"

namespace orrery {

/// A collider in a backend's own form. The functions of proximity.h and ray.h hand their questions to it. It throws
/// `std::range_error` for one that its numbers cannot hold.
class ColliderGeometry {
public:
    virtual ~ColliderGeometry() = default;

    virtual RayTrace trace(const Line& line, const Pose& body) const = 0;
    // Of two colliders, this belongs to the second if that has any.
    virtual bool overlaps(const PosedCollider& a, const PosedCollider& b) const = 0;
    virtual std::optional<Touch> penetration(const PosedCollider& a, const PosedCollider& b) const = 0;
    virtual std::optional<Touch> obstruction(const PosedCollider& moving, double margin, const Vec3& direction,
                                             double maxDistance, const PosedCollider& target) const = 0;
};

} // namespace orrery
