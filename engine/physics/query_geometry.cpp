#include "engine/physics/query_geometry.h"

#include "engine/core/triangle_tree.h"
#include "engine/geometry/ray.h"

namespace orrery {

QueryGeometry::QueryGeometry(const Query& query, const Course& course)
    : line_(course.line), isCast_(traitsOf(query.kind).isCast()), volume_(volumeOf(query)), pose_{query.origin},
      radius_(volume_ ? volume_->bounds.radius() : 0) {
    if (traitsOf(query.kind).form > QueryTraits::Form::Sphere)
        pose_.rotation = normalize(query.rotation);
}

std::optional<double> QueryGeometry::earliest(const Vec3& centre, double radius) const {
    const Vec3 offset = centre - line_.origin;
    const double along = isCast_ ? dot(offset, line_.direction) : 0;
    const double room = radius + radius_ + 1e-6;
    const Vec3 aside = offset - std::max(along, 0.0) * line_.direction;
    if (!(dot(aside, aside) <= room * room))
        return std::nullopt;
    return isCast_ ? std::max(along - room, 0.0) : std::max(length(offset) - radius, 0.0);
}

bool QueryGeometry::passesFarFrom(const Collider& collider, const Vec3& position) const {
    const Vec3 corner = glm::max(collider.bounds.max, -collider.bounds.min);
    const double room = corner.x + corner.y + corner.z + radius_ + 1e-6;
    const Vec3 offset = position - line_.origin;
    const Vec3 aside = isCast_ ? cross(offset, line_.direction) : offset;
    return dot(aside, aside) > room * room;
}

std::optional<double> QueryGeometry::earliest(const PosedCollider& target) const {
    if (!target.collider || target.collider->parts.empty())
        return std::nullopt;
    return earliest(target.pose.apply(target.collider->bounds.centre()), target.collider->bounds.radius());
}

std::optional<QueryGeometry::Meeting> QueryGeometry::meet(const PosedCollider& target, double limit) const {
    if (!isCast_) {
        if (!overlaps({volume_.get(), pose_}, target))
            return std::nullopt;
        return Meeting{{distance(line_.origin, target.pose.apply(target.collider->bounds.centre()))}};
    }
    if (volume_) {
        const auto touch = sweep({volume_.get(), pose_}, line_.direction, limit, target);
        return touch ? std::optional(Meeting{*touch}) : std::nullopt;
    }
    const auto [entry, startsInside] = trace(line_, *target.collider, target.pose);
    if (entry && entry->distance <= limit)
        return Meeting{{entry->distance, line_.at(entry->distance), entry->normal}};
    return startsInside ? std::optional(Meeting{.isInside = true}) : std::nullopt;
}

BoundsTest corridorOf(const Query& query, const Course& course, double limit) {
    using enum QueryTraits::Form;
    const QueryTraits& traits = traitsOf(query.kind);
    const double round = query.radius + (traits.form == Capsule ? query.halfHeight : 0);
    const double radius = traits.form == Point ? 0 : traits.form == Box ? length(query.halfExtents) : round;
    const double room = 1.01 * radius + 1e-9 * largest(abs(query.origin));
    return [line = course.line, room, reach = traits.isCast() ? limit : 0](const Bounds& bounds) {
        const auto entry = entryDistance(bounds.grown(room), line);
        return entry && *entry <= reach;
    };
}

} // namespace orrery
