#pragma once

#include "engine/scene/node.h"

namespace orrery {

/// `joint.start_offset` and `joint.start_rotation` as one pose.
Pose startOf(const Node& joint);
void setStartOf(Node& joint, const Pose& start);

/// Whether it is `joint.angle` or `joint.travel`, whose keys count at time 0 alone.
bool isCoordinate(const AttributeInfo& attribute);
/// In place of any keys. A clip that plays on the joint keeps its own.
void setCoordinate(Node& joint, const AttributeInfo& attribute, double value);

/// The value itself, or for a servo's unset target, the coordinate at which the joint starts.
Value resolvedValue(const Node& node, const AttributeInfo& attribute, Value value);

} // namespace orrery
