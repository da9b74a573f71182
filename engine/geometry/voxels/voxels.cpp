#include "engine/geometry/voxels/voxels.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/voxels/hills.h"
#include "engine/geometry/voxels/voxel_block.h"

#include <algorithm>

namespace orrery {

struct VoxelChunk {
    std::vector<std::uint32_t> rows; // By z, then y, with a bit for each x. None if all cells are alike.
    bool isFull = false;
    MeshPointer mesh;
};

namespace {

/// What decides the cells of one chunk and those around it.
struct ChunkRecipe {
    Cell chunk{0};
    bool hasHills = false;
    std::vector<CellBox> boxes;
    std::vector<Dab> strokes;

    Digest digest(const Digest& hills) const {
        Hasher hasher;
        hasher.add(chunk, hasHills ? hills : Digest(), boxes.size());
        for (const CellBox& box : boxes)
            hasher.add(box);
        for (const Dab& dab : strokes)
            hasher.add(dab.centre, dab.radius, dab.solid);
        return hasher.digest();
    }
};

/// For each chunk that something fills, in an order that depends only on where they are.
std::map<std::uint64_t, ChunkRecipe> recipesOf(const TerrainDef& terrain, const Hills& hills) {
    const std::vector<CellBox> boxes = terrain.boxes();
    const std::vector<Dab> strokes = terrain.dabs();
    std::map<std::uint64_t, ChunkRecipe> recipes;

    const auto include = [&](const Cell& chunk) { recipes[chunkNumber(chunk)].chunk = chunk; };
    std::ranges::for_each(hills.chunks(), include);
    for (const CellBox& box : boxes)
        box.chunks().forEach(include);
    for (const Dab& dab : strokes)
        if (dab.solid)
            dab.box().chunks().forEach(include);

    const auto forEachNear = [&](const CellBox& box, const auto& visit) {
        if (box.isEmpty())
            return;
        box.grown(1).chunks().forEach([&](const Cell& chunk) {
            if (const auto found = recipes.find(chunkNumber(chunk)); found != recipes.end())
                visit(found->second);
        });
    };
    forEachNear(terrain.hills.box, [](ChunkRecipe& recipe) { recipe.hasHills = true; });
    for (const CellBox& box : boxes)
        forEachNear(box, [&](ChunkRecipe& recipe) {
            recipe.boxes.push_back(box.within(CellBox::ofChunk(recipe.chunk).grown(1)));
        });
    for (const Dab& dab : strokes)
        forEachNear(dab.box(), [&](ChunkRecipe& recipe) { recipe.strokes.push_back(dab); });
    return recipes;
}

std::shared_ptr<const VoxelChunk> makeChunk(const ChunkRecipe& recipe, const Hills& hills) {
    auto chunk = std::make_shared<VoxelChunk>();
    const bool isBuried = std::ranges::count(recipe.boxes, CellBox::ofChunk(recipe.chunk).grown(1)) > 0;
    if (isBuried && recipe.strokes.empty()) {
        chunk->isFull = true;
        return chunk;
    }

    VoxelBlock block(recipe.chunk, hills);
    for (const CellBox& box : recipe.boxes)
        block.fill(box);
    for (const Dab& dab : recipe.strokes)
        block.apply(dab);

    std::vector<std::uint32_t> rows;
    rows.reserve(std::size_t{chunkEdge} * chunkEdge);
    for (int z = 0; z < chunkEdge; ++z)
        for (int y = 0; y < chunkEdge; ++y)
            rows.push_back(block.row(y, z));
    const auto allAre = [&](std::uint32_t bits) { return std::ranges::count(rows, bits) == std::ssize(rows); };
    if (allAre(0))
        return chunk;
    chunk->isFull = allAre(~0U);
    if (!chunk->isFull)
        chunk->rows = std::move(rows);
    chunk->mesh = surfaceOf(block);
    return chunk;
}

} // namespace

std::shared_ptr<const Voxels> Voxels::of(const TerrainDef& terrain) {
    static WeakCache<Voxels> cache;
    Hasher hasher;
    hasher.add(Hills::keyOf(terrain.hills), terrain.fill.digest(), terrain.strokes.digest());
    const Digest key = hasher.digest();
    return cache.get(key, [&] {
        auto voxels = std::make_shared<Voxels>();
        voxels->key_ = key;
        voxels->build(terrain);
        return voxels;
    });
}

void Voxels::build(const TerrainDef& terrain) {
    static WeakCache<VoxelChunk> cache;
    hills_ = Hills::of(terrain.hills);
    const Digest hillsKey = Hills::keyOf(terrain.hills);
    for (const auto& entry : recipesOf(terrain, *hills_)) {
        const ChunkRecipe& recipe = entry.second;
        auto chunk = cache.get(recipe.digest(hillsKey), [&] { return makeChunk(recipe, *hills_); });
        if (chunk->mesh) {
            meshes_.push_back(chunk->mesh);
            bounds_.add(chunk->mesh->bounds());
        }
        chunks_.emplace(entry.first, std::move(chunk));
    }
}

bool Voxels::isSolid(const Cell& cell) const {
    if (any(lessThan(Vec3(cell), bounds_.min)) || any(greaterThanEqual(Vec3(cell), bounds_.max)))
        return false;
    const auto found = chunks_.find(chunkNumber(cell >> chunkShift));
    if (found == chunks_.end())
        return false;
    const VoxelChunk& chunk = *found->second;
    if (chunk.rows.empty())
        return chunk.isFull;
    const Cell inside = cell & (chunkEdge - 1);
    return (chunk.rows[static_cast<std::size_t>(inside.z * chunkEdge + inside.y)] >> inside.x & 1) != 0;
}

} // namespace orrery
