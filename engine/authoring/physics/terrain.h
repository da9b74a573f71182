#pragma once

#include "engine/authoring/edited.h"
#include "engine/scene/terrain.h"

namespace orrery {

class Voxels;

/// A landscape 32 m wide, with a valley floor at the origin.
Node newHills();
/// A slab 24 m wide with its top at y = 0.
Node newSlab();

/// The two cells that meet in a face of a terrain's surface.
struct VoxelFace {
    Cell solid{0};
    Cell empty{0};
};

/// The first face along a line, which is in voxels.
std::optional<VoxelFace> firstFace(const Voxels& voxels, const Line& line);

/// Appends to the strokes of the terrain at the path, unless it is locked.
Result<Scene> sculpt(const Scene& scene, const Path& terrain, std::span<const Dab> strokes);
/// Removes the strokes of each terrain among the paths, unless one that has any is locked.
Result<Scene> clearSculpting(const Scene& scene, std::span<const Path> paths);

} // namespace orrery
