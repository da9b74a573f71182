#include "engine/geometry/outline.h"

#include <algorithm>

namespace orrery::flat {
namespace {

bool comesBefore(const Vec2& a, const Vec2& b) {
    return std::pair(a.x, a.y) < std::pair(b.x, b.y);
}

/// Appends the corners between two of a convex polygon's, those that stand out furthest being chosen first.
void addCornersBetween(const Vec2& from, const Vec2& to, std::span<Vec2> points, double tolerance,
                       std::vector<Vec2>& corners) {
    const double least = tolerance * distance(from, to);
    const auto height = [&](const Vec2& point) { return turnOf(from, point, to); };
    const auto inside = std::ranges::partition(points, [&](const Vec2& point) { return height(point) > least; });
    const std::span outside(points.begin(), inside.begin());
    if (outside.empty())
        return;
    // Of a row of equally high points, only the ends are corners.
    const Vec2 apex = std::ranges::max(
        outside, {}, [&](const Vec2& point) { return std::pair(height(point), dot(point, to - from)); });
    addCornersBetween(from, apex, outside, tolerance, corners);
    corners.push_back(apex);
    addCornersBetween(apex, to, outside, tolerance, corners);
}

std::vector<Vec2> withoutFlatCorners(std::vector<Vec2> corners, double tolerance) {
    for (std::size_t index = corners.size(); index-- > 0 && corners.size() > 3;) {
        const Vec2& before = corners[(index + corners.size() - 1) % corners.size()];
        const Vec2& after = corners[(index + 1) % corners.size()];
        if (turnOf(before, corners[index], after) <= tolerance * distance(before, after))
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return corners;
}

struct Side {
    std::array<double, 4> ends;
    int cover = 0; // 1 with a triangle on its left, -1 with one on its right.

    Side(const Vec2& from, const Vec2& to, int left)
        : ends(comesBefore(from, to) ? std::array{from.x, from.y, to.x, to.y} : std::array{to.x, to.y, from.x, from.y}),
          cover(comesBefore(from, to) ? left : -left) {}
};

using Projection = glm::dmat3x2;

/// The radius of what a ball of unit diameter projects to, if that is a circle.
std::optional<double> roundRadius(const Projection& projection) {
    const glm::dmat2 spread = projection * transpose(projection);
    const double tolerance = 1e-5 * spread[0].x;
    if (std::abs(spread[0].x - spread[1].y) > tolerance || std::abs(spread[0].y) > tolerance)
        return std::nullopt;
    return std::sqrt(spread[0].x) / 2;
}

/// If the shape is a circle or a capsule from here.
std::optional<Stadium> stadiumOf(const Shape& shape, const Vec2& centre, const Projection& projection) {
    const auto radius = roundRadius(projection);
    if (!radius)
        return std::nullopt;
    if (shape.type == ShapeType::Capsule)
        return Stadium{centre, projection[1] * (shape.mesh->bounds().max.y - 0.5), *radius};
    const bool isEndOn =
        (shape.type == ShapeType::Cylinder || shape.type == ShapeType::Cone) && length(projection[1]) <= 1e-3 * *radius;
    if (isEndOn || shape.type == ShapeType::Sphere || shape.type == ShapeType::Ellipsoid)
        return Stadium{centre, Vec2(0), *radius};
    return std::nullopt;
}

} // namespace

std::vector<Vec2> hullOf(std::vector<Vec2> points, double tolerance) {
    if (points.empty())
        return {};
    const auto furthestFrom = [&](const Vec2& origin) {
        return std::ranges::max(points, {}, [&](const Vec2& point) { return dot(point - origin, point - origin); });
    };
    const Vec2 first = furthestFrom(points.front());
    const Vec2 last = furthestFrom(first);
    std::vector corners{first};
    addCornersBetween(first, last, points, tolerance, corners);
    corners.push_back(last);
    addCornersBetween(last, first, points, tolerance, corners);
    return withoutFlatCorners(std::move(corners), tolerance);
}

std::vector<Segment> outlineOf(std::span<const Vec2> points, std::span<const Triangle> triangles, double tolerance) {
    const auto welded = [&](unsigned index) { return round(points[index] / tolerance) * tolerance; };
    std::vector<Side> sides;
    for (const Triangle& triangle : triangles) {
        std::array corners{welded(triangle.x), welded(triangle.y), welded(triangle.z)};
        for (int turn = 0; turn < 2; ++turn)
            if (distance(corners[0], corners[1]) <
                std::max(distance(corners[1], corners[2]), distance(corners[2], corners[0])))
                std::ranges::rotate(corners, corners.begin() + 1);
        const auto& [a, b, c] = corners;
        const double area = turnOf(a, b, c);
        if (std::abs(area) <= 2 * tolerance * distance(a, b)) {
            sides.emplace_back(a, b, 0);
            continue;
        }
        for (const auto& [from, to] : {Segment{a, b}, Segment{b, c}, Segment{c, a}})
            sides.emplace_back(from, to, area > 0 ? 1 : -1);
    }

    std::ranges::sort(sides, {}, [](const Side& side) { return std::tie(side.ends, side.cover); });
    std::vector<Segment> outline;
    for (auto first = sides.begin(); first != sides.end();) {
        const auto next = std::find_if(first, sides.end(), [&](const Side& side) { return side.ends != first->ends; });
        const auto& [x0, y0, x1, y1] = first->ends;
        if (first->cover * std::prev(next)->cover >= 0 && Vec2(x0, y0) != Vec2(x1, y1))
            outline.push_back({Vec2(x0, y0), Vec2(x1, y1)});
        first = next;
    }
    return outline;
}

Shadow Shadow::of(const Collider& collider, const Pose& frame, double scale, double tolerance) {
    Shadow shadow;
    std::vector<Vec2> hollowPoints;
    std::vector<Triangle> hollowTriangles;
    for (const ColliderPart& part : collider.parts) {
        const Placement placement = part.meshPlacement(frame);
        const Vec2 centre = Vec2(placement.pose.position) * scale;
        const Projection projection(placement.linear() * scale);
        if (const auto round = part.convex ? stadiumOf(part.shape, centre, projection) : std::nullopt) {
            shadow.rounds.push_back(*round);
            continue;
        }
        std::vector<Vec2> points;
        for (const Vec3f& vertex : part.shape.mesh->vertices)
            points.push_back(centre + projection * Vec3(vertex));
        if (part.convex) {
            shadow.polygons.push_back(hullOf(std::move(points), tolerance));
            continue;
        }
        for (const Triangle& triangle : part.shape.mesh->triangles)
            hollowTriangles.push_back(triangle + static_cast<unsigned>(hollowPoints.size()));
        hollowPoints.insert(hollowPoints.end(), points.begin(), points.end());
    }
    shadow.lines = outlineOf(hollowPoints, hollowTriangles, tolerance);
    return shadow;
}

} // namespace orrery::flat
