#pragma once

#include "engine/core/mesh.h"

namespace orrery {

/// A closed mesh on a subset of the points; two-sided if they lie in a plane.
MeshPointer convexHull(const Points& points);

} // namespace orrery
