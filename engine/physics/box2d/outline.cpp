#include "engine/physics/box2d/outline.h"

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

} // namespace orrery::flat
