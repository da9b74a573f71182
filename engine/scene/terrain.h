#pragma once

#include "engine/scene/node.h"

namespace orrery {

/// Refuses boxes and strokes that make no sense, and more voxels than can be held. Builds nothing.
Status checkTerrain(const Node& terrain);

} // namespace orrery
