#pragma once

#include "engine/core/mesh.h"
#include "engine/geometry/voxels/cells.h"

#include <array>

namespace orrery {

class Hills;
struct Dab;

/// One chunk while it is made, with a border of one cell that tells which of its faces can be seen.
class VoxelBlock {
public:
    /// Starts with the cells that the hills fill.
    VoxelBlock(const Cell& chunk, const Hills& hills);

    void fill(const CellBox& box);
    void apply(const Dab& dab);

    const Cell& origin() const { return origin_; }
    /// A bit for each of the chunk's cells along x, shifted by `dx`, which is -1, 0 or 1. `y` and `z` count from
    /// `origin`, and may be in the border.
    std::uint32_t row(int y, int z, int dx = 0) const {
        return static_cast<std::uint32_t>(rows_[indexOf(y, z)] >> (1 + dx));
    }

private:
    static constexpr std::size_t edge = chunkEdge + 2;

    static std::size_t indexOf(int y, int z) {
        return static_cast<std::size_t>(z + 1) * edge + static_cast<std::size_t>(y + 1);
    }
    /// The part of a box that is in the block, counted from `origin`.
    CellBox clip(const CellBox& box) const;

    Cell origin_;
    std::array<std::uint64_t, edge * edge> rows_{};
};

/// The faces between the chunk's solid cells and empty ones, merged into rectangles; null if there are none. No vertex
/// lies within an edge of this mesh or of a neighbour's, so no cracks are drawn.
MeshPointer surfaceOf(const VoxelBlock& block);

} // namespace orrery
