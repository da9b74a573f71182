#include "engine/authoring/physics/terrain.h"

#include "engine/authoring/checks.h"
#include "engine/core/triangle_tree.h"
#include "engine/geometry/voxels/hills.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/terrain.h"

namespace orrery {
namespace {

constexpr double voxelSize = 0.25; // A step that a character climbs by default.

Node newTerrain() {
    Node terrain("Terrain", NodeType::Terrain);
    terrain.set(attr::color, Vec3(0.47, 0.64, 0.38));
    terrain.set(attr::terrainVoxelSize, voxelSize);
    return terrain;
}

Status checkUnlocked(const Scene& scene, const Path& path) {
    for (const NodeId id : path)
        if (scene.node(id).get(attr::locked))
            return fail("{} is locked", quotedName(scene, id));
    return {};
}

} // namespace

Node newHills() {
    Node terrain = newTerrain();
    terrain.set(attr::terrainHills, Vec3(128, 24, 128));
    terrain.set(attr::terrainHillWidth, 56.0);
    terrain.set(attr::terrainSeed, std::int64_t{41});
    terrain.set(attr::position, Vec3(0, -voxelSize * Hills::of(terrainOf(terrain).hills)->heightAt(0, 0), 0));
    return terrain;
}

Node newSlab() {
    Node terrain = newTerrain();
    terrain.set(attr::terrainFill, Integers({-48, -12, -48, 48, 0, 48}));
    return terrain;
}

std::optional<VoxelFace> firstFace(const Voxels& voxels, const Line& line) {
    std::optional<Intersection> first;
    for (const MeshPointer& mesh : voxels.meshes()) {
        const auto entry = entryDistance(mesh->bounds(), line);
        if (!entry || (first && first->distance < *entry))
            continue;
        if (const auto hit = mesh->intersect(line); hit && (!first || hit->distance < first->distance))
            first = hit;
    }
    if (!first)
        return std::nullopt;
    const Vec3 outwards = normalize(first->normal);
    const Cell solid(floor(line.at(first->distance) - 0.5 * outwards));
    return VoxelFace{solid, solid + Cell(round(outwards))};
}

Result<Scene> sculpt(const Scene& scene, const Path& terrain, std::span<const Dab> strokes) {
    ORRERY_TRY(checkNodePath(scene, terrain));
    const Node& node = scene.node(terrain.back());
    if (node.type != NodeType::Terrain)
        return fail("{} is not terrain", quotedName(scene, node.id));
    ORRERY_TRY(checkUnlocked(scene, terrain));

    const Integers& earlier = node.get(attr::terrainStrokes);
    std::vector<std::int64_t> numbers(earlier.begin(), earlier.end());
    for (const auto& [centre, radius, solid] : strokes)
        numbers.insert(numbers.end(), {centre.x, centre.y, centre.z, radius, solid ? 1 : 0});
    SceneBuilder draft(scene);
    draft.edit(node.id).set(attr::terrainStrokes, Integers(std::move(numbers)));
    return draft.freeze();
}

Result<Scene> clearSculpting(const Scene& scene, std::span<const Path> paths) {
    SceneBuilder draft(scene);
    for (const Path& path : paths) {
        ORRERY_TRY(checkNodePath(scene, path));
        if (!scene.node(path.back()).attributes.isSet(attr::terrainStrokes))
            continue;
        ORRERY_TRY(checkUnlocked(scene, path));
        draft.edit(path.back()).attributes.reset(attr::terrainStrokes);
    }
    return draft.freeze();
}

} // namespace orrery
