#pragma once

#include "engine/core/math.h"

namespace orrery {

/// Relative to a parent: scale first, then rotation, then position.
struct Transform {
    Vec3 position{0};
    Quat rotation = noRotation;
    Vec3 scale{1};
};

/// Drops any shear.
Transform decompose(const Mat4& matrix);

/// An affine frame, kept as a rigid pose after a stretch (scale, mirroring and shear). Rigid motion higher up a
/// hierarchy leaves every bit of the stretch alone, which is why moving a physics root changes no input of its world.
struct Placement {
    Pose pose;
    Mat3 stretch{1};

    Placement child(const Transform& local) const;
    /// The transform that puts a child of this frame at `target`, shear aside.
    Transform localOf(const Placement& target) const;

    Vec3 apply(const Vec3& point) const { return pose.apply(stretch * point); }
    Mat3 linear() const { return mat3_cast(pose.rotation) * stretch; }
    Mat4 matrix() const;
    Vec3 scale() const { return {stretch[0].x, stretch[1].y, stretch[2].z}; }
    bool isFlat() const { return determinant(stretch) == 0; }
    /// Needs a frame that is not flat. Distances along the line stay the same.
    Line toLocal(const Line& line) const;
};

} // namespace orrery
