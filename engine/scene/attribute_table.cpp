#include "engine/scene/asset_attributes.h"
#include "engine/scene/attribute_rows.h"
#include "engine/scene/solver_attributes.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// The order of the table. The rows of one section are defined in one file, so they register in a known order.
constexpr std::array<std::string_view, 26> sections{
    "Transform", "Look",    "Shading", "Maps",    "Shape",  "Skin",    "Morph",        "Clip", "Body",
    "Collider",  "Terrain", "Joint",   "Probe",   "Push",   "Script",  "Phase screen", "Grid", "Camera",
    "Light",     "Surface", "Time",    "Physics", "Layers", "Picture", "Source",       "Node"};

std::vector<const AttributeInfo*>& table() {
    static std::vector<const AttributeInfo*> rows;
    return rows;
}

} // namespace

std::span<const AttributeInfo* const> attributeTable() {
    return table();
}

void registerAttribute(AttributeInfo& attribute) {
    static std::vector<AttributeInfo*> rows;
    const auto rank = [](const AttributeInfo* row) { return std::ranges::find(sections, row->section); };
    rows.insert(std::ranges::upper_bound(rows, rank(&attribute), {}, rank), &attribute);
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row]->row = row;
    table().assign(rows.begin(), rows.end());
}

} // namespace orrery

namespace orrery::attr {
namespace {

using namespace shorthand;

bool scripted(const Node& node) {
    return node.hasScript();
}

bool screened(const Node& node) {
    return node.attributes.isSet(phaseScreenHeights);
}

bool imported(const Node& node) {
    return node.attributes.isSet(sourceFile);
}

bool credited(const Node& node) {
    return imported(node) || node.attributes.isSet(assetCopyright);
}

bool described(const Node& node) {
    return node.attributes.isSet(assetMetadata);
}

} // namespace

// clang-format off
const Attribute<Vec3> position({.name = "position", .label = "Position", .section = "Transform", .owners = anyNode,
    .type = Vector, .fallback = Vec3(0), .unit = "m", .animatable = true, .impact = geometry,
    .help = "Where the node is in its parent's frame."});
const Attribute<Quat> rotation({.name = "rotation", .label = "Rotation", .section = "Transform", .owners = anyNode,
    .type = Rotation, .fallback = Vec3(0), .unit = "°", .animatable = true, .impact = geometry,
    .help = "Angles about the fixed X, then Y, then Z axis."});
const Attribute<Vec3> scale({.name = "scale", .label = "Scale", .section = "Transform", .owners = anyNode,
    .type = Vector, .fallback = Vec3(1), .animatable = true, .impact = geometry,
    .help = "Stretches the node and its descendants. A negative factor mirrors."});

const Attribute<bool> clipPlays({.name = "clip.plays", .label = "Plays", .section = "Clip", .owners = clips,
    .type = Flag, .fallback = false, .impact = geometry,
    .help = "Turning it on turns off the clips that animate any of the same attributes."});
const Attribute<bool> clipLoops({.name = "clip.loops", .label = "Loops", .section = "Clip", .owners = clips,
    .type = Flag, .fallback = false, .impact = geometry,
    .help = "It starts again at its end, instead of holding its last pose."});
const Attribute<double> clipOffset({.name = "clip.offset", .label = "Starts at", .section = "Clip", .owners = clips,
    .type = Number, .fallback = 0.0, .range = {-86'400, 86'400}, .unit = "s", .impact = geometry,
    .help = "Where the clip begins on the timeline."});
const Attribute<double> clipSpeed({.name = "clip.speed", .label = "Speed", .section = "Clip", .owners = clips,
    .type = Number, .fallback = 1.0, .range = {0.001, 1000}, .impact = geometry,
    .help = "2 plays it in half the time."});

const Attribute<std::string> scriptSource({.name = "script.source", .label = "Source", .section = "Script",
    .owners = anyNode, .type = Text, .fallback = std::string(), .impact = geometry, .appliesTo = scripted,
    .help = "Lua that runs inside the simulation of the node's world, once for each path."});
const Attribute<std::string> scriptFile({.name = "script.file", .label = "File", .section = "Script", .owners = anyNode,
    .type = Text, .fallback = std::string(), .appliesTo = scripted,
    .help = "A `.lua` file that the source follows, saved relative to the scene's folder. The source is saved too."});
const Attribute<std::string> scriptParameters({.name = "script.parameters", .label = "Parameters", .section = "Script",
    .owners = anyNode, .type = Json, .fallback = std::string(), .impact = geometry, .appliesTo = scripted,
    .help = "An object whose members the script finds in `self`, in place of those of `Script.Parameters`."});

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
    .owners = {Owner::ReceiverGrid}, .type = Vector, .fallback = Vec3(10, 10, 0), .range = notNegative, .unit = "m",
    .columns = 2, .animatable = true, .impact = geometry,
    .help = "Along the node's X and Z axes, centred on it. Each cell has a receiver in its middle."});
const Attribute<Whole> gridColumns({.name = "grid.columns", .label = "Columns", .section = "Grid",
    .owners = {Owner::ReceiverGrid}, .type = Integer, .fallback = Whole{32}, .range = {1, 512}, .impact = geometry,
    .help = "The number of cells along X."});
const Attribute<Whole> gridRows({.name = "grid.rows", .label = "Rows", .section = "Grid",
    .owners = {Owner::ReceiverGrid}, .type = Integer, .fallback = Whole{32}, .range = {1, 512}, .impact = geometry,
    .help = "The number of cells along Z."});

const Attribute<double> friction({.name = "friction", .label = "Friction", .section = "Surface", .owners = materials,
    .type = Number, .fallback = 0.5, .range = {0, 10}, .impact = look,
    .help = "Two bodies use the geometric mean of theirs."});
const Attribute<double> restitution({.name = "restitution", .label = "Restitution", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.0, .range = fraction, .impact = look,
    .help = "The share of speed kept in a bounce. Two bodies use the larger of theirs."});
const Attribute<double> permittivity({.name = "eps_r", .label = "Permittivity", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 1.0, .range = positive, .impact = look,
    .help = "Relative permittivity, kept for outside solvers."});
const Attribute<double> conductivity({.name = "sigma_e", .label = "Conductivity", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "S/m", .impact = look,
    .help = "Electrical conductivity, kept for outside solvers."});
const Attribute<double> permeability({.name = "mu_r", .label = "Permeability", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 1.0, .range = positive, .impact = look,
    .help = "Relative permeability, kept for outside solvers."});
const Attribute<double> thickness({.name = "thickness", .label = "Thickness", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.1, .range = notNegative, .unit = "m", .impact = look,
    .help = "Of the slab that a surface stands for, kept for outside solvers."});
const Attribute<Whole> materialVersion({.name = "version", .label = "Version", .section = "Surface",
    .owners = materials, .type = Integer, .fallback = Whole{0}, .range = notNegative, .impact = look,
    .help = "A number that its author raises when it changes, kept for outside solvers."});

const Attribute<double> duration({.name = "duration", .label = "Duration", .section = "Time", .owners = settings,
    .type = Number, .fallback = 10.0, .range = {0.001, 86'400}, .unit = "s",
    .help = "The length of the timeline."});
const Attribute<double> fps({.name = "fps", .label = "Frame rate", .section = "Time", .owners = settings,
    .type = Number, .fallback = 60.0, .range = {1, 1000}, .unit = "Hz",
    .help = "The frames that the playhead steps through."});

const Attribute<std::string> sourceFile({.name = "source.file", .label = "File", .section = "Source", .owners = mobs,
    .type = Text, .fallback = std::string(), .appliesTo = imported,
    .help = "The model that the node was imported from, and can be imported from again."});
const Attribute<double> sourceUnit({.name = "source.unit", .label = "Unit", .section = "Source", .owners = mobs,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .appliesTo = imported,
    .help = "The length of one of the model's units. Zero believes the file."});
const Attribute<UpAxis> sourceUp({.name = "source.up", .label = "Up", .section = "Source", .owners = mobs,
    .type = Choice, .fallback = toValue(UpAxis::Auto), .choices = {"auto", "x", "y", "z"}, .appliesTo = imported,
    .help = "The model's axis that points up. `auto` believes the file."});
const Attribute<std::string> sourceKey({.name = "source.key", .label = "Key", .section = "Source",
    .owners = anyNode.plus(Owner::Material), .type = Text, .fallback = std::string(), .appliesTo = never,
    .help = "Which part of its model it is, for importing again."});
const Attribute<Integers> sourceDigests({.name = "source.digests", .label = "Digests", .section = "Source",
    .owners = anyNode.plus(Owner::Material), .type = IntegerRows, .fallback = Integers(),
    .range = {0, double(largestId)}, .columns = 2, .appliesTo = never,
    .help = "Fingerprints of its imported values, which tell them from later edits."});

const Attribute<double> spawn({.name = "spawn", .label = "Spawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist from this time."});
const Attribute<double> despawn({.name = "despawn", .label = "Despawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist up to, and not at, this time."});
const Attribute<Integers> onlyPath({.name = "only_path", .label = "Only on", .section = "Node",
    .owners = {Owner::Probe, Owner::Push}, .type = NodePath, .fallback = Integers(), .range = {0, double(largestId)},
    .columns = 1, .impact = geometry, .appliesTo = never,
    .help = "Below a shared node, it acts only on the paths that pass through all of these nodes."});
const Attribute<Whole> solverId({.name = "solver_id", .label = "Solver ID", .section = "Node",
    .owners = drawn.plus(Owner::Transmitter).plus(Owner::Receiver).plus(Owner::ReceiverGrid), .type = Integer,
    .fallback = Whole{-1}, .range = {-1, double(largestId)}, .impact = {.topology = true}, .appliesTo = never,
    .help = "Its ID as a structure or an endpoint, if another node has that number. -1 stands for its node's ID."});
const Attribute<bool> component({.name = "component", .label = "Component", .section = "Node", .owners = anyNode,
    .type = Flag, .fallback = false, .impact = look,
    .help = "A part of its parent, left out of the hierarchy unless asked for."});
const Attribute<bool> locked({.name = "locked", .label = "Locked", .section = "Node", .owners = anyNode,
    .type = Flag, .fallback = false,
    .help = "The viewport neither selects nor moves the node and its descendants."});
const Attribute<std::string> metadata({.name = "metadata", .label = "Metadata", .section = "Node",
    .owners = anyNode.plus(Owner::Settings),
    .type = Json, .fallback = std::string(),
    .help = "Free-form data for other tools."});
const Attribute<std::string> assetCopyright({.name = "asset.copyright", .label = "Copyright", .section = "Node",
    .owners = mobs, .type = Text, .fallback = std::string(), .appliesTo = credited,
    .help = "Whom a model is to be credited to. A glTF export passes it on."});
const Attribute<std::string> assetMetadata({.name = "asset.metadata", .label = "About model", .section = "Node",
    .owners = mobs, .type = Json, .fallback = std::string(), .appliesTo = described,
    .help = "What else a model's file says of itself, such as its author and licence. A glTF export passes it on."});
// clang-format on

} // namespace orrery::attr
