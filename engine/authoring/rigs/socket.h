#pragma once

#include "engine/core/placement.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/node.h"

namespace orrery::ragdoll {

/// How a limb is held to its parent, in terms that no clip changes.
struct Socket {
    JointType type = JointType::Cone;
    Quat onLimb = noRotation;   // The joint's axes in the limb's frame. The limb lies along a hinge's X and a cone's Z.
    Quat onParent = noRotation; // The same in the parent's.
    double swing = 0;           // Degrees.
    Range turn{0, 0};           // A hinge's angle, or a cone's twist.

    /// That of a joint node, whose limb and parent are placed so at time 0.
    static Socket of(const Node& joint, const Placement& limb, const Placement& parent);

    /// Until it allows all these turns of the limb in its parent's frame.
    void widenFor(std::span<const Quat> turns);
    /// Fills in a joint that is a child of the parent. It takes hold at time 0, but it fits without a jolt when the
    /// limb is at `limp` in its parent's frame, whatever the bones between them have done by then.
    void seat(Node& joint, const Placement& limb, const Placement& parent, const Pose& limp) const;
};

} // namespace orrery::ragdoll
