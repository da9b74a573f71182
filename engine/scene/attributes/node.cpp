#include "engine/scene/attributes/node.h"

#include "engine/scene/attributes/rows.h"
#include "engine/scene/attributes/source.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool credited(const Node& node) {
    return node.attributes.isSet(sourceFile) || node.attributes.isSet(assetCopyright);
}

bool described(const Node& node) {
    return node.attributes.isSet(assetMetadata);
}

} // namespace

// clang-format off
const Attribute<double> spawn({.name = "spawn", .label = "Spawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist from this time."});
const Attribute<double> despawn({.name = "despawn", .label = "Despawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist up to, and not at, this time."});
const Attribute<Integers> onlyPath({.name = "only_path", .label = "Only on", .section = "Node",
    .owners = {NodeType::Probe, NodeType::Push}, .type = NodePath, .fallback = Integers(), .range = {0, double(largestId)},
    .columns = 1, .impact = geometry, .appliesTo = never,
    .help = "Below a shared node, it acts only on the paths that pass through all of these nodes."});
const Attribute<Whole> solverId({.name = "solver_id", .label = "Solver ID", .section = "Node",
    .owners = drawn.plus(NodeType::Transmitter).plus(NodeType::Receiver).plus(NodeType::ReceiverGrid), .type = Integer,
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
