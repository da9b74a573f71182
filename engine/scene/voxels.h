#pragma once

#include "engine/scene/node.h"

namespace orrery {

/// The voxel that fills the unit cube from these coordinates upwards.
using Cell = glm::ivec3;

/// The solid cells of a terrain node, in sparse chunks. Lengths are in voxels. Any thread may read it.
class Voxels {
public:
    /// Chunks that an edit does not touch are shared with every other terrain that is still held.
    static std::shared_ptr<const Voxels> of(const Node& terrain);

    bool isSolid(const Cell& cell) const;
    /// Of the solid cells.
    const Bounds& bounds() const { return bounds_; }
    /// The faces between solid and empty cells: a mesh for each chunk that has any.
    std::span<const MeshPointer> meshes() const { return meshes_; }
    /// Equal for terrains that are made the same way.
    const Digest& key() const { return key_; }

private:
    Bounds bounds_;
    std::vector<MeshPointer> meshes_;
    Digest key_;
};

} // namespace orrery
