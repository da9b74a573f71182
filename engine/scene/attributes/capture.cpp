#include "engine/scene/attributes/capture.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

constexpr Owners rootsOfWorlds{NodeType::PhysicsRoot, NodeType::PhysicsRoot2D};
constexpr Range capturedIds{0, std::numeric_limits<std::uint32_t>::max()};

template <const auto& Row>
bool has(const Node& node) {
    return node.attributes.isSet(Row);
}

} // namespace

// clang-format off
const Attribute<double> captureLength({.name = "capture.length", .label = "Length", .section = "Capture",
    .owners = mobs, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .appliesTo = has<captureLength>, .help = "How long the capture that the node was read from lasts."});
const Attribute<Whole> captureWorld({.name = "capture.world", .label = "World", .section = "Capture",
    .owners = rootsOfWorlds, .type = Integer, .fallback = Whole{0}, .range = capturedIds, .impact = geometry,
    .appliesTo = never, .help = "Above zero, the world is not simulated: it is that one of the capture above it."});
const Attribute<std::string> captureEngine({.name = "capture.engine", .label = "Engine", .section = "Capture",
    .owners = rootsOfWorlds, .type = Text, .fallback = std::string(), .appliesTo = has<captureEngine>,
    .help = "The physics engine of the recorded program."});
const Attribute<Whole> captureId({.name = "capture.id", .label = "ID", .section = "Capture",
    .owners = mobs.plus(NodeType::Joint), .type = Integer, .fallback = Whole{0}, .range = capturedIds, .impact = geometry,
    .appliesTo = never, .help = "Which body or joint of a capture it is, or was forked from."});
const Attribute<bool> captureMoves({.name = "capture.moves", .label = "Moves", .section = "Capture",
    .owners = mobs, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = never,
    .help = "Whether its capture moves the body."});
const Attribute<std::string> captureLayers({.name = "capture.layers", .label = "On layers", .section = "Capture",
    .owners = mobs, .type = Text, .fallback = std::string(), .appliesTo = has<captureLayers>,
    .help = "The bits of the layers that the recorded program first had the body on."});
const Attribute<std::string> captureMask({.name = "capture.mask", .label = "Meets layers", .section = "Capture",
    .owners = mobs, .type = Text, .fallback = std::string(), .appliesTo = has<captureMask>,
    .help = "The bits of the layers that the recorded program first let the body collide with."});
const Attribute<std::string> ghostFile({.name = "ghost.file", .label = "File", .section = "Ghost",
    .owners = mobs, .type = Text, .fallback = std::string(), .appliesTo = has<ghostFile>,
    .help = "A capture that the bodies below the node are compared with. It is drawn, and nothing meets it."});
const Attribute<double> ghostStart({.name = "ghost.start", .label = "Starts at", .section = "Ghost",
    .owners = mobs, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .appliesTo = has<ghostFile>,
    .help = "The time in that capture that goes with time 0 here."});
// clang-format on

} // namespace orrery::attr
