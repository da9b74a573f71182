#pragma once

#include "engine/physics/query.h"

namespace orrery {

/// What a query meets, whatever its mask and the roles of things.
class QueryGeometry {
public:
    struct Meeting {
        Touch touch;           // Its distance is as in a hit.
        bool isInside = false; // A ray starts inside, and hits nothing further on.
    };

    QueryGeometry(const Query& query, const Course& course);

    /// Cheap. No meeting with anything in the sphere is nearer; none if there can be no meeting.
    std::optional<double> earliest(const Vec3& centre, double radius) const;
    /// The same for the ball around a collider, which may be null.
    std::optional<double> earliest(const PosedCollider& target) const;
    /// Whether it misses a body at that position however the body is turned. Rougher than those, and much quicker.
    bool passesFarFrom(const Collider& collider, const Vec3& position) const;
    /// `limit` stands in for the reach of a cast.
    std::optional<Meeting> meet(const PosedCollider& target, double limit) const;

private:
    Line line_;
    bool isCast_;
    std::shared_ptr<const Collider> volume_;
    Pose pose_;
    double radius_;
};

/// Passes every box that the query could meet. `limit` stands in for the reach of a cast.
BoundsTest corridorOf(const Query& query, const Course& course, double limit);

} // namespace orrery
