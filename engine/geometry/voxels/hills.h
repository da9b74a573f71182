#pragma once

#include "engine/geometry/voxels/terrain_def.h"

namespace orrery {

/// The height of each column of a terrain's landscape, made from seeded noise. The same on every machine.
class Hills {
public:
    /// Shared with every other terrain that has the same hills.
    static std::shared_ptr<const Hills> of(const HillsDef& hills);
    static Digest keyOf(const HillsDef& hills);

    Hills(const CellBox& box, double hillWidth, std::uint32_t seed);

    /// At least 1 within the landscape, and 0 outside it.
    int heightAt(int x, int z) const;
    /// The chunks that hold a solid cell.
    std::span<const Cell> chunks() const { return chunks_; }

private:
    CellBox box_;
    std::vector<std::uint16_t> heights_;
    std::vector<Cell> chunks_;
};

} // namespace orrery
