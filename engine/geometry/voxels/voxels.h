#pragma once

#include "engine/geometry/voxels/terrain_def.h"

#include <unordered_map>

namespace orrery {

class Hills;
struct VoxelChunk;

/// The solid cells of a terrain, in sparse chunks. Lengths are in voxels. Any thread may read it.
class Voxels {
public:
    /// Chunks that an edit does not touch are shared with every other terrain that is still held.
    static std::shared_ptr<const Voxels> of(const TerrainDef& terrain);

    bool isSolid(const Cell& cell) const;
    /// Of the solid cells.
    const Bounds& bounds() const { return bounds_; }
    /// The faces between solid and empty cells: a mesh for each chunk that has any.
    std::span<const MeshPointer> meshes() const { return meshes_; }
    /// Equal for terrains that are made the same way.
    const Digest& key() const { return key_; }

private:
    void build(const TerrainDef& terrain);

    std::shared_ptr<const Hills> hills_; // Held for the next edit to find.
    std::unordered_map<std::uint64_t, std::shared_ptr<const VoxelChunk>> chunks_;
    Bounds bounds_;
    std::vector<MeshPointer> meshes_;
    Digest key_;
};

} // namespace orrery
