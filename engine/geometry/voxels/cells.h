#pragma once

#include "engine/core/math.h"

#include <cstdint>

namespace orrery {

/// The voxel that fills the unit cube from these coordinates upwards.
using Cell = glm::ivec3;

/// Voxels are stored and meshed in cubes of this edge. A chunk is named by the coordinates of its cells divided by it.
inline constexpr int chunkShift = 5;
inline constexpr int chunkEdge = 1 << chunkShift;

/// The cells from `from` up to, but without, `to`.
struct CellBox {
    Cell from{0};
    Cell to{0};

    static CellBox ofChunk(const Cell& chunk) { return {chunk * chunkEdge, (chunk + 1) * chunkEdge}; }

    bool isEmpty() const { return any(greaterThanEqual(from, to)); }
    std::int64_t count() const {
        return isEmpty() ? 0 : std::int64_t{to.x - from.x} * (to.y - from.y) * (to.z - from.z);
    }
    CellBox grown(int margin) const { return {from - margin, to + margin}; }
    CellBox within(const CellBox& other) const { return {max(from, other.from), min(to, other.to)}; }
    /// The chunks that hold these cells.
    CellBox chunks() const { return isEmpty() ? CellBox() : CellBox{from >> chunkShift, ((to - 1) >> chunkShift) + 1}; }
    bool operator==(const CellBox&) const = default;

    template <class Visit>
    void forEach(const Visit& visit) const {
        for (int z = from.z; z < to.z; ++z)
            for (int y = from.y; y < to.y; ++y)
                for (int x = from.x; x < to.x; ++x)
                    visit(Cell(x, y, z));
    }
};

/// Different for every chunk that a terrain can reach.
inline std::uint64_t chunkNumber(const Cell& chunk) {
    const auto field = [](int coordinate) { return static_cast<std::uint64_t>(coordinate) & 0x1fffff; };
    return field(chunk.x) | field(chunk.y) << 21 | field(chunk.z) << 42;
}

} // namespace orrery
