#pragma once

#include "engine/scene/joint_kinds.h"
#include "engine/timeline/timeline.h"

namespace orrery {

struct NewJoint {
    std::size_t a = 0;
    std::size_t b = noIndex;
    Pose anchor;        // In scene space.
    Vec3 attachment{0}; // Of a distance joint, in the frame of `a`.
};

/// Where a joint of that kind best starts between two bodies, or a body and the world. It may swap the two.
NewJoint newJointFor(const JointKind& kind, const Tableau& start, std::size_t a, std::size_t b);

} // namespace orrery
