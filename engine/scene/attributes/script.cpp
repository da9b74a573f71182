#include "engine/scene/attributes/script.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool scripted(const Node& node) {
    return node.hasScript();
}

} // namespace

// clang-format off
const Attribute<std::string> scriptSource({.name = "script.source", .label = "Source", .section = "Script",
    .owners = anyNode, .type = Text, .fallback = std::string(), .impact = geometry, .appliesTo = scripted,
    .help = "Lua that runs inside the simulation of the node's world, once for each path."});
const Attribute<std::string> scriptFile({.name = "script.file", .label = "File", .section = "Script", .owners = anyNode,
    .type = Text, .fallback = std::string(), .appliesTo = scripted,
    .help = "A `.lua` file that the source follows, saved relative to the scene's folder. The source is saved too."});
const Attribute<std::string> scriptParameters({.name = "script.parameters", .label = "Parameters", .section = "Script",
    .owners = anyNode, .type = Json, .fallback = std::string(), .impact = geometry, .appliesTo = scripted,
    .help = "An object whose members the script finds in `self`, in place of those of `Script.Parameters`."});
// clang-format on

} // namespace orrery::attr
