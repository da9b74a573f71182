#pragma once

#include "engine/core/mesh.h"
#include "engine/geometry/voxels/cells.h"

namespace orrery {

/// One row of `terrain.strokes`: the cells whose centres are within `radius` and a half of that of `centre`.
struct Dab {
    static constexpr int maxRadius = 64;

    Cell centre{0};
    int radius = 0;
    bool solid = true;

    CellBox box() const { return CellBox{centre, centre + 1}.grown(radius); }
    /// The greatest squared distance of one of its cells from `centre`.
    int squaredReach() const { return radius * (radius + 1); }
    bool operator==(const Dab&) const = default;
};

struct HillsDef {
    CellBox box; // The cells that they can fill. Empty for none.
    double width = 32;
    std::uint32_t seed = 0;
};

/// Hills, then boxes, then strokes.
struct TerrainDef {
    HillsDef hills;
    Integers fill;    // Six numbers to a box.
    Integers strokes; // Five to a dab.

    std::vector<CellBox> boxes() const;
    std::vector<Dab> dabs() const;
};

} // namespace orrery
