#pragma once

#include "engine/core/placement.h"
#include "engine/scene/scene.h"

/// From changes in scene space to the values of a node.
namespace orrery {

class Occurrences;
class Timeline;

/// A node's transform, and the frame that it is relative to.
struct EditSpace {
    Placement parent;
    Transform local;

    Placement placement() const { return parent.child(local); }

    // These need a parent that is not flat.
    Vec3 positionMovedBy(const Vec3& sceneDelta) const;
    /// After a turn in scene space.
    Quat rotationTurnedBy(const Quat& turn) const;
    /// The transform that moves the node rigidly to `pose`, but for the shear that a stretched parent adds.
    Transform carriedTo(const Pose& pose) const;
};

/// As keys place the node at `time`, but a simulated body on the path is where it starts. The nodes must exist, though
/// they need not be linked.
EditSpace editFrame(const Scene& scene, const Path& path, double time);
/// The origin for the empty path.
Placement placementOf(const Scene& scene, const Path& path, double time);
/// Likewise, and as its joints pose it.
Placement posedPlacementOf(const Timeline& timeline, std::size_t occurrence, double time);

/// The latest spawn on its path, or 0 for `noIndex`.
double spawnOf(const Occurrences& occurrences, std::size_t occurrence);

/// If physics moves the node at `time`, when it took over: at the spawn, or at the key of `body.type` that released it.
std::optional<double> simulatedSince(const Node& node, double time);

/// The rotation with the same first axis as `linear`, and the same plane of the first two.
Quat rotationOf(const Mat3& linear);

/// The rotation in the form of `like`: a quaternion on its side, or the Euler angles nearest to it.
Value rotationLike(const Value& like, const Quat& rotation);

/// Whether they differ by no more than rounding.
bool isAlmostAt(const Pose& first, const Pose& second);

/// Turns 0.30000000000000004 into 0.3, and leaves alone what is not that close to a short decimal.
Vec3 tidied(const Vec3& vector);

} // namespace orrery
