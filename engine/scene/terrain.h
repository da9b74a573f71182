#pragma once

#include "engine/scene/cells.h"
#include "engine/scene/node.h"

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

/// The cells that the hills of a terrain node can fill. Empty if it has none.
CellBox hillsBoxOf(const Node& terrain);
std::vector<CellBox> boxesOf(const Node& terrain);
std::vector<Dab> strokesOf(const Node& terrain);

/// Refuses boxes and strokes that make no sense, and more voxels than can be held. Builds nothing.
Status checkTerrain(const Node& terrain);

} // namespace orrery
