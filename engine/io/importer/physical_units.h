#pragma once

#include "engine/scene/scene_builder.h"

namespace orrery {

/// Converts what a node's shape, body, collider or joint measures in metres, for a model whose lengths are multiplied by
/// `factor`. Masses and forces stay, so torques grow with the arms that they act on.
void scalePhysics(SceneBuilder& builder, NodeId id, double factor);

} // namespace orrery
