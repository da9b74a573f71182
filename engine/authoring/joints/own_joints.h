#pragma once

#include "engine/authoring/edited.h"
#include "engine/timeline/timeline.h"

/// A joint belongs to `joint.a`, or to `joint.b` if only that is ever dynamic, wherever its node is in the hierarchy.
namespace orrery {

/// The paths of the joints that belong to bodies at or below `paths`, and are not there themselves.
std::vector<Path> ownJointsOf(const Scene& scene, std::span<const Path> paths);

/// Follows an edit of transforms alone: a joint that it left behind goes where its body has gone, unless it is locked.
/// A distance joint's node is its end on `joint.b`, and goes with that body if there is one. `before` and `after` have
/// the timeline's hierarchy, and only their transforms count.
Result<Scene> withOwnJointsMoved(const Timeline& timeline, const Scene& before, const Result<Scene>& after);

/// Follows a deletion: a joint whose body has gone goes too, unless it has children.
Result<Edited> withoutOwnJoints(const Scene& before, const Result<Edited>& edited);

} // namespace orrery
