#pragma once

#include "engine/geometry/convex.h"
#include "engine/geometry/voxels/voxels.h"

/// A collider as convex pieces: its convex parts, and the triangles of the others.
namespace orrery {

/// The space that a box passes through.
class Passage {
public:
    /// A visitor may shorten the length, or end the search by making it negative.
    Passage(const Bounds& start, const Vec3& direction, const double& length);

    bool meets(const Bounds& bounds) const { return around_.meets(bounds) && passesThrough(bounds); }

private:
    bool passesThrough(const Bounds& bounds) const;

    Line path_;
    Vec3 half_;
    const double& length_;
    Bounds around_;
};

/// Visits at least the pieces that meet the passage. A triangle's face normal points outwards.
void visitPieces(const Collider& collider, const Pose& pose, const Passage& passage,
                 const std::function<void(const Convex&)>& visit);

/// The solid voxel, if any, at a point in the collider's frame.
std::optional<Cell> solidCellAt(const Collider& collider, const Vec3& point);

} // namespace orrery
