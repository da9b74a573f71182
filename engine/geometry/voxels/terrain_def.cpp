#include "engine/geometry/voxels/terrain_def.h"

namespace orrery {
namespace {

Cell cellAt(const Integers& numbers, std::size_t first) {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

} // namespace

std::vector<CellBox> TerrainDef::boxes() const {
    std::vector<CellBox> list;
    for (std::size_t first = 0; first < fill.size(); first += 6)
        list.push_back({cellAt(fill, first), cellAt(fill, first + 3)});
    return list;
}

std::vector<Dab> TerrainDef::dabs() const {
    std::vector<Dab> list;
    for (std::size_t first = 0; first < strokes.size(); first += 5)
        list.push_back({cellAt(strokes, first), static_cast<int>(strokes[first + 3]), strokes[first + 4] != 0});
    return list;
}

} // namespace orrery
