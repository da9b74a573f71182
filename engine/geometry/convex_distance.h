#pragma once

#include "engine/geometry/convex.h"
#include "engine/geometry/proximity.h"

/// Geometry between two convex shapes. Bullet's own needs a margin that rounds corners by a millimetre, and stops at
/// fixed tolerances that suit neither thin nor huge shapes.
namespace orrery {

bool touches(const Convex& a, const Convex& b);
std::optional<Touch> penetration(const Convex& a, const Convex& b);
/// At distance 0, with the normal of their penetration, if they start overlapping.
std::optional<Touch> sweep(const Convex& moving, const Vec3& direction, double maxDistance, const Convex& target);
/// A point of `b` that `a` leaves last when it moves by `depth` along `normal`.
Vec3 partingPoint(const Convex& a, const Convex& b, const Vec3& normal, double depth);

} // namespace orrery
