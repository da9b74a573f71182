#include "engine/scene/terrain.h"

#include "engine/scene/attributes/terrain.h"

#include <unordered_set>

namespace orrery {
namespace {

constexpr std::int64_t maxChunks = 16'384;
constexpr std::int64_t maxChunkVisits = 250'000; // Each box and stroke visits the chunks that it reaches.
constexpr double maxHillFaces = 4e6;

CellBox hillsBoxOf(const Node& terrain) {
    const Cell size(round(terrain.get(attr::terrainHills)));
    if (size.x == 0 || size.z == 0)
        return {};
    const Cell from(-size.x / 2, 0, -size.z / 2);
    return {from, from + max(size, 1)};
}

Status checkRows(const Node& terrain) {
    const std::vector<CellBox> boxes = terrainOf(terrain).boxes();
    for (std::size_t row = 1; row <= boxes.size(); ++row)
        if (any(greaterThan(boxes[row - 1].from, boxes[row - 1].to)))
            return fail("box {} of terrain.fill is reversed: x0, y0 and z0 must not be above x1, y1 and z1", row);

    const Integers& strokes = terrain.get(attr::terrainStrokes);
    for (std::size_t first = 0, row = 1; first < strokes.size(); first += attr::terrainStrokes.columns, ++row) {
        if (const auto radius = strokes[first + 3]; radius < 0 || radius > Dab::maxRadius)
            return fail("stroke {} of terrain.strokes has a radius of {}: it must be from 0 to {}", row, radius,
                        Dab::maxRadius);
        if (const auto solid = strokes[first + 4]; solid != 0 && solid != 1)
            return fail("stroke {} of terrain.strokes ends in {}: it must end in 1 to add or 0 to remove", row, solid);
    }
    return {};
}

Status checkHills(const Node& terrain) {
    const CellBox box = hillsBoxOf(terrain);
    const Vec3 size(box.to - box.from);
    const double steepness = size.y / terrain.get(attr::terrainHillWidth);
    if (size.x * size.z * (1 + steepness) > maxHillFaces)
        return fail("terrain.hills of {} x {} x {} voxels have too much surface: make them smaller, or raise "
                    "terrain.hill_width",
                    size.x, size.y, size.z);
    return {};
}

/// `ranges` are in chunks, and none has more than `maxChunks`.
bool fitTogether(const std::vector<CellBox>& ranges) {
    std::unordered_set<std::uint64_t> chunks;
    for (const CellBox& range : ranges) {
        range.forEach([&](const Cell& chunk) { chunks.insert(chunkNumber(chunk)); });
        if (std::ssize(chunks) > maxChunks)
            return false;
    }
    return true;
}

Status checkSize(const Node& terrain) {
    std::vector<CellBox> filled{hillsBoxOf(terrain).chunks()};
    std::int64_t visits = 0;
    for (const CellBox& box : terrainOf(terrain).boxes())
        filled.push_back(box.chunks());
    for (const Dab& dab : terrainOf(terrain).dabs()) {
        if (dab.solid)
            filled.push_back(dab.box().chunks());
        else
            visits += dab.box().chunks().count();
    }

    const auto tooLarge = [] {
        return fail("the terrain reaches more than {} chunks of {}³ voxels: use fewer voxels, and a larger "
                    "terrain.voxel_size",
                    maxChunks, chunkEdge);
    };
    for (const CellBox& range : filled) {
        if (range.count() > maxChunks)
            return tooLarge();
        visits += range.count();
    }
    if (visits > maxChunkVisits)
        return fail("the terrain has too many boxes and strokes: they reach a chunk {} times, and the limit is {}",
                    visits, maxChunkVisits);
    if (visits > maxChunks && !fitTogether(filled))
        return tooLarge();
    return {};
}

} // namespace

TerrainDef terrainOf(const Node& terrain) {
    return {{hillsBoxOf(terrain), terrain.get(attr::terrainHillWidth),
             static_cast<std::uint32_t>(terrain.get(attr::terrainSeed))},
            terrain.get(attr::terrainFill),
            terrain.get(attr::terrainStrokes)};
}

Status checkTerrain(const Node& terrain) {
    ORRERY_TRY(checkRows(terrain));
    ORRERY_TRY(checkHills(terrain));
    return checkSize(terrain);
}

} // namespace orrery
