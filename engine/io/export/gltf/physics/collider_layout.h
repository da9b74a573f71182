#pragma once

#include "engine/world/world_def.h"

namespace orrery::exporting::gltf {

/// Whether each shape of the body can have a collider on its own node, which then follows that node. Otherwise the
/// collider is made from all the shapes together.
bool collidesShapeByShape(const BodyDef& body);

} // namespace orrery::exporting::gltf
