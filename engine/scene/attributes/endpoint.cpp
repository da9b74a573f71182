#include "engine/scene/attributes/endpoint.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool screened(const Node& node) {
    return node.attributes.isSet(phaseScreenHeights);
}

} // namespace

// clang-format off
const Attribute<Numbers> phaseScreenHeights({.name = "phase_screen.heights", .label = "Heights",
    .section = "Phase screen", .owners = mobs, .type = NumberList, .fallback = Numbers(),
    .impact = {.assignment = true}, .appliesTo = screened,
    .help = "A height map over the surface, row by row, kept for outside solvers."});
const Attribute<Whole> phaseScreenColumns({.name = "phase_screen.columns", .label = "Columns",
    .section = "Phase screen", .owners = mobs, .type = Integer, .fallback = Whole{1}, .range = {1, 65'536},
    .impact = {.assignment = true}, .appliesTo = screened,
    .help = "The number of heights in each row."});
const Attribute<double> phaseScreenScale({.name = "phase_screen.scale", .label = "Scale", .section = "Phase screen",
    .owners = mobs, .type = Number, .fallback = 1.0, .unit = "m", .impact = {.assignment = true},
    .appliesTo = screened,
    .help = "What a height of 1 stands for."});

const Attribute<Vec3> gridSize({.name = "grid.size", .label = "Size", .section = "Grid",
    .owners = {NodeType::ReceiverGrid}, .type = Vector, .fallback = Vec3(10, 10, 0), .range = notNegative, .unit = "m",
    .columns = 2, .animatable = true, .impact = geometry,
    .help = "Along the node's X and Z axes, centred on it. Each cell has a receiver in its middle."});
const Attribute<Whole> gridColumns({.name = "grid.columns", .label = "Columns", .section = "Grid",
    .owners = {NodeType::ReceiverGrid}, .type = Integer, .fallback = Whole{32}, .range = {1, 512}, .impact = geometry,
    .help = "The number of cells along X."});
const Attribute<Whole> gridRows({.name = "grid.rows", .label = "Rows", .section = "Grid",
    .owners = {NodeType::ReceiverGrid}, .type = Integer, .fallback = Whole{32}, .range = {1, 512}, .impact = geometry,
    .help = "The number of cells along Z."});
// clang-format on

} // namespace orrery::attr
