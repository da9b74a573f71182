#pragma once

#include "engine/geometry/collider.h"

/// Geometry between two colliders of any kind, the same for every backend. Convex parts and voxels are solid; other
/// meshes are only their triangles.
namespace orrery {

struct PosedCollider {
    const Collider* collider = nullptr;
    Pose pose;

    /// Loose, and empty for a collider without parts.
    Bounds bounds() const { return collider->parts.empty() ? Bounds() : transformed(collider->bounds, {pose}); }
    /// Moved along Z until its middle is at `z`, which is how a 2D world ignores depth.
    PosedCollider atDepth(double z) const {
        const double now = collider->parts.empty() ? pose.position.z : pose.apply(collider->bounds.centre()).z;
        return {collider, {pose.position + Vec3(0, 0, z - now), pose.rotation}};
    }
};

struct Touch {
    double distance = 0; // Travelled by a sweep, or the depth of a penetration.
    Vec3 point{0};       // On the second collider.
    Vec3 normal{0};      // Of unit length, out of the second collider.
};

/// Touching counts.
bool overlaps(const PosedCollider& a, const PosedCollider& b);
/// The deepest overlap of any two parts. Moving `a` that far along the normal parts those two.
std::optional<Touch> penetration(const PosedCollider& a, const PosedCollider& b);
/// Where `moving` first meets `target` along a direction of unit length; at distance 0 if they start overlapping.
std::optional<Touch> sweep(const PosedCollider& moving, const Vec3& direction, double maxDistance,
                           const PosedCollider& target);
/// A sweep of `moving` grown by a margin, which passes whatever it starts against and does not head into.
std::optional<Touch> obstruction(const PosedCollider& moving, double margin, const Vec3& direction, double maxDistance,
                                 const PosedCollider& target);

} // namespace orrery
