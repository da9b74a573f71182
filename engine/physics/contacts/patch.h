#pragma once

#include "engine/physics/contacts/separation.h"

#include <span>

namespace orrery::rigid {

/// A place where two surfaces face each other.
struct Spot {
    Vec3 onFirst;
    Vec3 onSecond;
    double gap; // Along the normal.
    Vec3 drift; // The velocity of the first surface against the second that comes from changes of shape.
};

/// Appends the corners of the area in which two pieces face each other across a slab, and the slab's own point if
/// that is nearer than all of them by more than `negligible`.
void addSpots(const Piece& a, const Piece& b, const Separation& slab, double negligible, std::vector<Spot>& spots);

/// Keeps the deepest, and up to three more that span the most area with it. Spots up to `touching` apart come first.
Few<const Spot*, 4> cornersOf(std::span<const Spot> spots, const Vec3& normal, double touching);

} // namespace orrery::rigid
