#pragma once

#include "engine/geometry/collider.h"

namespace orrery {

/// For an even density. A part made of triangles weighs as its hull does, since it may not be closed.
MassDistribution massDistribution(std::span<const ColliderPart> parts);

} // namespace orrery
