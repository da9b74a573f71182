#pragma once

#include "engine/physics/joint.h"
#include "engine/scene/node.h"

namespace orrery {

/// The six axes that a joint's attributes come to, without its gearing. A suspension's spring is for each kilogram, and
/// a length that is unset is infinite.
JointRules rulesOf(const Node& joint);

/// What drives each axis of a wheel or a custom joint, apart from a wheel's spin.
std::array<AxisCommand::Mode, 6> modesOf(const Node& joint);

/// Radians in a degree for a turn, and 1 for a slide.
double unitOf(std::size_t axis);

} // namespace orrery
