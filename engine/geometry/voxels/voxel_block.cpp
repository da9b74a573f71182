#include "engine/geometry/voxels/voxel_block.h"

#include "engine/geometry/voxels/hills.h"

#include <algorithm>

namespace orrery {
namespace {

/// The bits of a row from `from` up to `to`, which count from the chunk's origin and may lie outside the block.
std::uint64_t span(int from, int to) {
    const auto below = [](int x) { return (std::uint64_t{1} << (std::clamp(x, -1, chunkEdge + 1) + 1)) - 1; };
    return below(to) & ~below(from);
}

} // namespace

VoxelBlock::VoxelBlock(const Cell& chunk, const Hills& hills) : origin_(chunk * chunkEdge) {
    const int lowest = std::max(-origin_.y, -1);
    for (int z = -1; z <= chunkEdge; ++z) {
        for (int x = -1; x <= chunkEdge; ++x) {
            const int top = std::min(hills.heightAt(origin_.x + x, origin_.z + z) - origin_.y - 1, chunkEdge);
            if (top >= lowest)
                rows_[indexOf(top, z)] |= span(x, x + 1);
        }
        for (int y = chunkEdge - 1; y >= lowest; --y)
            rows_[indexOf(y, z)] |= rows_[indexOf(y + 1, z)];
    }
}

CellBox VoxelBlock::clip(const CellBox& box) const {
    return CellBox{box.from - origin_, box.to - origin_}.within(CellBox::ofChunk(Cell(0)).grown(1));
}

void VoxelBlock::fill(const CellBox& box) {
    const CellBox part = clip(box);
    const std::uint64_t bits = span(part.from.x, part.to.x);
    for (int z = part.from.z; z < part.to.z; ++z)
        for (int y = part.from.y; y < part.to.y; ++y)
            rows_[indexOf(y, z)] |= bits;
}

void VoxelBlock::apply(const Dab& dab) {
    const CellBox part = clip(dab.box());
    const Cell centre = dab.centre - origin_;
    for (int z = part.from.z; z < part.to.z; ++z) {
        for (int y = part.from.y; y < part.to.y; ++y) {
            const int left = dab.squaredReach() - (y - centre.y) * (y - centre.y) - (z - centre.z) * (z - centre.z);
            if (left < 0)
                continue;
            const int half = static_cast<int>(std::sqrt(left));
            const std::uint64_t bits = span(centre.x - half, centre.x + half + 1);
            std::uint64_t& cells = rows_[indexOf(y, z)];
            cells = dab.solid ? cells | bits : cells & ~bits;
        }
    }
}

} // namespace orrery
