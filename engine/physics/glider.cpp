#include "engine/physics/glider.h"

#include <algorithm>

namespace orrery {
namespace {

/// Half of the gap is the margin that meets things, and the glider stays the other half short of that.
constexpr double margin = Glider::skin / 2;
constexpr double shallowestApproach = 0.02;

} // namespace

Glider::Glider(const Collider& collider, const Pose& pose, ObstacleSearch obstacles, bool isFlat)
    : position(pose.position), collider_(collider), rotation_(pose.rotation), ownBounds_(shapeAt(Vec3(0)).bounds()),
      obstacles_(std::move(obstacles)), isFlat_(isFlat) {}

std::vector<Obstacle> Glider::obstaclesIn(const Bounds& bounds) const {
    std::vector<Obstacle> found = obstacles_(bounds.grown(2 * skin));
    std::erase_if(found, [&](const Obstacle& obstacle) { return !bounds.meets(obstacle.now.bounds().grown(skin)); });
    return found;
}

std::optional<Glider::Block> Glider::look(const Vec3& direction, double distance, const Filter& counts) const {
    double reach = distance + margin / shallowestApproach;
    const Vec3 end = position + reach * direction;
    const Bounds swept{ownBounds_.min + glm::min(position, end), ownBounds_.max + glm::max(position, end)};
    std::optional<Block> first;
    for (const Obstacle& obstacle : obstaclesIn(swept)) {
        const auto touch = obstruction(shapeAt(position), margin, direction, reach, obstacle.now);
        if (!touch || (first && touch->distance >= reach) || (counts && !counts(obstacle, touch->normal)))
            continue;
        const double approach = std::max(-dot(touch->normal, direction), shallowestApproach);
        const Vec3 inPlane(touch->normal.x, touch->normal.y, 0);
        if (isFlat_ && length(inPlane) < 1e-6)
            continue;
        reach = touch->distance;
        first = {reach - margin / approach, touch->point, isFlat_ ? normalize(inPlane) : touch->normal, obstacle};
    }
    return first && first->room < distance ? first : std::nullopt;
}

std::optional<Glider::Block> Glider::overlap(const Filter& counts) const {
    std::optional<Block> deepest;
    for (const Obstacle& obstacle : obstaclesIn(bounds())) {
        auto touch = penetration(shapeAt(position), obstacle.now);
        if (touch && isFlat_ && std::abs(touch->normal.z) > 1e-3)
            touch = wayOutInPlane(obstacle.now);
        if (touch && (!deepest || -touch->distance < deepest->room) && (!counts || counts(obstacle, touch->normal)))
            deepest = {-touch->distance, touch->point, touch->normal, obstacle};
    }
    if (deepest && isFlat_)
        deepest->normal.z = 0;
    return deepest;
}

Touch Glider::wayOutInPlane(const PosedCollider& obstacle) const {
    const double away = 2 * (obstacle.bounds().grown(skin).radius() + ownBounds_.radius());
    Touch shortest{away, position, {0, 1, 0}};
    for (const Vec3& way : {Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0)}) {
        const auto back = sweep(shapeAt(position + away * way), -way, away + skin, obstacle);
        if (back && away - back->distance < shortest.distance)
            shortest = {away - back->distance, back->point, way};
    }
    return shortest;
}

Vec3 deflected(const Vec3& motion, std::span<const Vec3> normals) {
    const double slack = 1e-9 * length(motion);
    Vec3 best(0);
    const auto consider = [&](const Vec3& way) {
        const auto isClear = [&](const Vec3& normal) { return dot(way, normal) >= -slack; };
        if (dot(way, way) > dot(best, best) && std::ranges::all_of(normals, isClear))
            best = way;
    };
    consider(motion);
    for (std::size_t first = 0; first < normals.size(); ++first) {
        consider(motion - normals[first] * dot(motion, normals[first]));
        for (std::size_t second = 0; second < first; ++second)
            if (const Vec3 crease = cross(normals[first], normals[second]); length(crease) > 1e-6)
                consider(crease * (dot(motion, crease) / dot(crease, crease)));
    }
    return best;
}

} // namespace orrery
