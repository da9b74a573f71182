#pragma once

#include "engine/core/placement.h"
#include "engine/scene/scene_builder.h"

namespace orrery {

/// Rewrites a node's transform and its keys so that under `to` it is where it was under `from`, shear aside.
/// A turn that its keys cannot describe in the new frame gets more keys. A flat frame leaves the node as it is.
void rebase(Node& node, const Placement& from, const Placement& to);

/// Moves a node under `parent`, with all its keys, so that at that time it is at `pose`. A joint keeps its scale.
void moveRigidly(SceneBuilder& draft, NodeId id, const Placement& parent, double time, const Pose& pose);

} // namespace orrery
