#pragma once

#include "engine/physics/backends/builtin/collision/separation.h"
#include "engine/physics/backends/builtin/collision/shape.h"

/// Questions about whole shapes. Directions have unit length, and normals point out of the second shape.
namespace orrery::builtin {

struct RayHit {
    std::optional<Separation> entry; // With the distance in place of the gap.
    bool startsInside = false;       // Of a solid, which the ray then does not hit.
};

RayHit castRay(const Vec& origin, const Vec& direction, const PlacedShape& target);
bool overlap(const PlacedShape& a, const PlacedShape& b);
/// The deepest of any two pieces that touch.
std::optional<Separation> deepestOverlap(const PlacedShape& a, const PlacedShape& b);
/// Of `moving` grown by a margin, which passes whatever it starts against and does not head into.
std::optional<Separation> castShape(const PlacedShape& moving, Fixed margin, const Vec& direction, Fixed reach,
                                    const PlacedShape& target);

} // namespace orrery::builtin
