#pragma once

#include "engine/geometry/decomposition/decomposition.h"

namespace orrery {

/// The decomposition of the mesh `rest`, after a skin or morphs have moved its vertices to those of `now`. The corners
/// of each hull go with the triangles nearest to them, so the hulls keep their number and their order.
Decomposition bent(const Decomposition& atRest, const Mesh& rest, const Mesh& now);

} // namespace orrery
