#pragma once

#include "engine/physics/backends/builtin/collision/separation.h"

#include <span>

namespace orrery::builtin {

/// A place where two surfaces face each other.
struct Spot {
    Vec onFirst;
    Vec onSecond;
    Fixed gap; // Along the normal.
};

/// Appends the corners of the area in which two pieces face each other across a slab. It may straighten the slab's
/// normal to that of a face.
void addSpots(const Piece& a, const Piece& b, Separation& slab, std::vector<Spot>& spots);

/// Keeps the deepest, and up to three more that span the most area with it. Spots up to `touching` apart come first.
Few<Spot, 4> cornersOf(std::span<const Spot> spots, const Vec& normal, Fixed touching);

/// Whether a slab leans on an edge of a facet where the surface goes on, and so would stop what only glides by.
bool isOnSeam(const Separation& slab, const Piece& facet, std::span<const Piece> neighbours);

} // namespace orrery::builtin
