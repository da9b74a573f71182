#pragma once

#include "engine/geometry/convex.h"

namespace orrery {

/// For shapes whose cores meet: the direction in which `a` has the least way to go out of `b`.
Vec3 shortestWayOut(const Convex& a, const Convex& b);

} // namespace orrery
