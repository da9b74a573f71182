#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

struct RayTrace {
    std::optional<Intersection> entry; // Its normal has unit length and faces the line's origin.
    bool startsInside = false;         // Of a convex part or a solid voxel, which the line then does not hit.
};

/// Exact: round primitives are solved in closed form, whatever their scale.
RayTrace trace(const Line& line, const Collider& collider, const Pose& body);

} // namespace orrery
