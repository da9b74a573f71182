#include "engine/scene/attributes/terrain.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool hills(const Node& node) {
    return node.attributes.isSet(terrainHills);
}

} // namespace

// clang-format off
const Attribute<double> terrainVoxelSize({.name = "terrain.voxel_size", .label = "Voxel size", .section = "Terrain",
    .owners = terrains, .type = Number, .fallback = 1.0, .range = {0.001, 1000}, .unit = "m", .impact = geometry,
    .help = "The edge of one voxel. Voxel (0, 0, 0) has its lowest corner at the node."});
const Attribute<Integers> terrainFill({.name = "terrain.fill", .label = "Boxes", .section = "Terrain",
    .owners = terrains, .type = IntegerRows, .fallback = Integers(), .range = {-1e6, 1e6}, .columns = 6,
    .impact = faces,
    .help = "Boxes `[x0, y0, z0, x1, y1, z1]` of solid voxels, without their upper bounds."});
const Attribute<Vec3> terrainHills({.name = "terrain.hills", .label = "Hills", .section = "Terrain", .owners = terrains,
    .type = Vector, .fallback = Vec3(0), .range = {0, 4096}, .unit = "voxels", .impact = faces,
    .help = "Width, greatest height and depth of a landscape made from noise, centred on the node and rising from it."});
const Attribute<double> terrainHillWidth({.name = "terrain.hill_width", .label = "Hill width", .section = "Terrain",
    .owners = terrains, .type = Number, .fallback = 32.0, .range = {2, 4096}, .unit = "voxels", .impact = faces,
    .appliesTo = hills,
    .help = "Roughly how far apart the summits are."});
const Attribute<Whole> terrainSeed({.name = "terrain.seed", .label = "Seed", .section = "Terrain", .owners = terrains,
    .type = Integer, .fallback = Whole{0}, .range = {0, 1e9}, .impact = faces, .appliesTo = hills,
    .help = "Each seed gives other hills."});
const Attribute<Integers> terrainStrokes({.name = "terrain.strokes", .label = "Sculpting", .section = "Terrain",
    .owners = terrains, .type = IntegerRows, .fallback = Integers(), .range = {-1e6, 1e6}, .columns = 5,
    .impact = faces,
    .help = "Balls `[x, y, z, radius, solid]` of voxels, added (1) or removed (0) in order after the hills and boxes."});
// clang-format on

} // namespace orrery::attr
