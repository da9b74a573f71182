#pragma once

#include "engine/physics/convex.h"
#include "engine/scene/voxels.h"

/// A collider as convex pieces: its convex parts, and the triangles of the others.
namespace orrery {

/// The space that a box passes through.
struct Passage {
    Bounds start;
    Vec3 direction{0};
    const double& length; // A visitor may shorten it, or end the search by making it negative.

    bool meets(const Bounds& bounds) const;
};

/// Visits at least the pieces that meet the passage. A triangle's face normal points outwards.
void visitPieces(const Collider& collider, const Pose& pose, const Passage& passage,
                 const std::function<void(const Convex&)>& visit);

/// The solid voxel, if any, at a point in the collider's frame.
std::optional<Cell> solidCellAt(const Collider& collider, const Vec3& point);

} // namespace orrery
