#pragma once

#include "engine/physics/collider.h"

namespace orrery {

struct LayerMask {
    std::uint32_t bits = ~std::uint32_t{0};

    bool contains(int layer) const { return (bits >> layer & 1U) != 0; }
};

struct Ray {
    Vec3 origin{0};           // Scene space.
    Vec3 direction{0, -1, 0}; // Of any length.
    double maxDistance = 10'000;
    LayerMask layers;
};

struct RayTrace {
    std::optional<Intersection> entry; // Its normal has unit length and faces the line's origin.
    bool startsInside = false;         // Of a convex part, which the line then does not hit.
};

/// Exact: round primitives are solved in closed form, whatever their scale.
RayTrace trace(const Line& line, const Collider& collider, const Pose& body);

} // namespace orrery
