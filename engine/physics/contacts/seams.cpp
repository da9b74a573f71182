#include "engine/physics/contacts/seams.h"

namespace orrery::rigid {
namespace {

constexpr double parallel = 1 - 1e-10;

} // namespace

void Supports::notice(const Meeting& meeting, Side own, double tolerance) {
    const Piece& other = own == Side::First ? meeting.b : meeting.a;
    const Vec3 normal = own == Side::First ? meeting.slab.normal : -meeting.slab.normal;
    if (dot(other.faceTowards(normal), normal) < parallel)
        return;
    const Plane found{normal, other.reach(normal), std::max(-meeting.slab.gap, 0.0)};
    for (Plane& plane : planes_) {
        if (dot(plane.normal, normal) >= parallel && std::abs(plane.level - found.level) <= tolerance) {
            plane.depth = std::max(plane.depth, found.depth);
            return;
        }
    }
    planes_.add(found);
}

void Supports::smooth(Meeting& meeting, Side own, double tolerance) const {
    const double way = own == Side::First ? 1 : -1;
    const Piece& other = own == Side::First ? meeting.b : meeting.a;
    const Vec3 normal = way * meeting.slab.normal;
    const auto isOnFace = [&] { return dot(other.faceTowards(normal), normal) >= parallel; };
    const auto layAlong = [&](const Vec3& better, const Plane& plane) {
        const Vec3 turned = way * better;
        const double start = gapAlong(turned, meeting.a, meeting.b);
        if (start < -plane.depth - tolerance)
            return false;
        meeting.slab = {start + dot(turned, meeting.travel) * meeting.time, turned};
        meeting.leeway = 0;
        meeting.corners.clear();
        return true;
    };

    for (const Plane& plane : planes_) {
        const double likeness = dot(plane.normal, normal);
        if (likeness >= parallel || likeness < -0.9 || (likeness > 0.8 && isOnFace()))
            continue;
        const double height = other.reach(plane.normal) - plane.level;
        if (std::abs(height) <= tolerance) {
            if (layAlong(plane.normal, plane))
                return;
        } else if (height > 0 && meeting.slab.point && !isOnFace() &&
                   std::abs(dot(*meeting.slab.point, plane.normal) - plane.level) <= tolerance + plane.depth) {
            // The foot of a ramp.
            if (const Vec3 face = other.faceTowards(plane.normal); face != Vec3(0) && layAlong(face, plane))
                return;
        }
    }
}

} // namespace orrery::rigid
