#include "engine/scene/attributes/transform.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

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
// clang-format on

} // namespace orrery::attr
