#include "engine/scene/attributes/source.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool imported(const Node& node) {
    return node.attributes.isSet(sourceFile);
}

} // namespace

// clang-format off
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
// clang-format on

} // namespace orrery::attr
