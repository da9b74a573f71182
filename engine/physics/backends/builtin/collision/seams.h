#pragma once

#include "engine/physics/backends/builtin/collision/separation.h"

#include <span>

namespace orrery::builtin {

/// Whether a slab leans on an edge of a facet where the surface goes on, and so would stop what only glides by.
bool isOnSeam(const Separation& slab, const Piece& facet, std::span<const Piece> neighbours);

} // namespace orrery::builtin
