#include "engine/scene/attributes/look.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

// clang-format off
const Attribute<bool> visible({.name = "visible", .label = "Visible", .section = "Look", .owners = anyNode,
    .type = Flag, .fallback = true, .animatable = true, .impact = geometry,
    .help = "Whether the node and its descendants are drawn. A hidden body still collides."});
const Attribute<Vec3> color({.name = "color", .label = "Colour", .section = "Look",
    .owners = drawn.plus(NodeType::Light).plus(Owner::Material),
    .type = Color, .fallback = Vec3(1), .range = fraction, .animatable = true, .impact = look,
    .help = "In sRGB. A mob's colour multiplies its material's, and tints its components."});
const Attribute<double> opacity({.name = "opacity", .label = "Opacity", .section = "Look",
    .owners = drawn.plus(Owner::Material),
    .type = Number, .fallback = 1.0, .range = fraction, .animatable = true, .impact = look,
    .help = "A mob's opacity multiplies its material's, and fades its descendants."});
const Attribute<MaterialId> material({.name = "material", .label = "Material", .section = "Look", .owners = drawn,
    .type = MaterialReference, .fallback = numberOf(noMaterial), .range = {-1, double(largestId)},
    .impact = {.assignment = true},
    .help = "The shared material that gives the mob its texture, friction and restitution."});
const Attribute<bool> bone({.name = "bone", .label = "Bone", .section = "Look", .owners = mobs, .type = Flag,
    .fallback = false, .impact = look,
    .help = "Drawn as part of a skeleton, while bones are shown."});
// clang-format on

} // namespace orrery::attr
