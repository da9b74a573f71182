#pragma once

#include "engine/geometry/voxels/terrain_def.h"
#include "engine/scene/node.h"

namespace orrery {

TerrainDef terrainOf(const Node& terrain);

/// Refuses boxes and strokes that make no sense, and more voxels than can be held. Builds nothing.
Status checkTerrain(const Node& terrain);

} // namespace orrery
