#pragma once

#include "engine/footage/format/descriptions.h"
#include "engine/scene/node.h"

namespace orrery::captured {

/// Its type, mass and surface, and nothing of its shape or its place.
void describeBody(Node& node, const BodyInfo& body, const WorldInfo& world);
/// Its own, or else one that tells its type.
Vec4f colorOf(const BodyInfo& body);

} // namespace orrery::captured
