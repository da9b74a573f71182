#pragma once

#include "engine/scene/scene_builder.h"

namespace orrery {

/// Brings everything below `top` into metres with Y up, without giving `top` a transform or adding a node.
void reframe(SceneBuilder& builder, NodeId top, double metresPerUnit, const Mat3& toYUp);

} // namespace orrery
