#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

/// A part in the place of a shape, or none if the placement flattens it. A part has no shear, so any goes into the
/// vertices of a new mesh, which keep their order. A sheared ball stays an exact ellipsoid unless it `isAnimated`, when
/// the axes of that would jump from one step to the next.
std::optional<ColliderPart> placedPart(const Shape& shape, const Placement& placement, bool convex,
                                       bool isAnimated = false);

} // namespace orrery
