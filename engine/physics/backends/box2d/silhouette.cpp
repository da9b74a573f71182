#include "engine/physics/backends/box2d/silhouette.h"

#include "engine/geometry/outline.h"

namespace orrery::flat {
namespace {

constexpr double overhang = slop / 2;
constexpr double polygonInset = b2_polygonRadius - overhang;
constexpr double finestDetail = 1.0 / 4096;
constexpr double longestMitre = 3;

Vec2 outwardNormal(const Vec2& from, const Vec2& to) {
    return normalize(Vec2(to.y - from.y, from.x - to.x));
}

void addCircle(Silhouette& silhouette, const Vec2& centre, double radius) {
    b2CircleShape& circle = silhouette.circles.emplace_back();
    circle.m_p = narrowed(centre);
    circle.m_radius = static_cast<float>(radius + overhang);
}

/// `b2PolygonShape::Set` would weld close corners, and abort if too few were left.
void addPolygon(Silhouette& silhouette, std::span<const Vec2> corners) {
    b2PolygonShape& polygon = silhouette.polygons.emplace_back();
    polygon.m_count = static_cast<int>(corners.size());
    for (std::size_t index = 0; index < corners.size(); ++index) {
        polygon.m_vertices[index] = narrowed(corners[index]);
        polygon.m_normals[index] = narrowed(outwardNormal(corners[index], corners[(index + 1) % corners.size()]));
        polygon.m_centroid += narrowed(corners[index] / static_cast<double>(corners.size()));
    }
}

/// Only a polygon has the skin that keeps fast bodies out, so one that has no thickness gets a little.
void addBar(Silhouette& silhouette, const Vec2& from, const Vec2& to, double halfWidth) {
    if (distance(from, to) < finestDetail)
        return addCircle(silhouette, from, slop);
    const Vec2 side = outwardNormal(from, to) * std::max(halfWidth, finestDetail);
    addPolygon(silhouette, std::array{from + side, to + side, to - side, from - side});
}

std::vector<Vec2> inset(std::span<const Vec2> corners) {
    const auto at = [&](std::size_t index) { return corners[index % corners.size()]; };
    double area = 0;
    double perimeter = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        area += turnOf(at(0), at(index), at(index + 1)) / 2;
        perimeter += distance(at(index), at(index + 1));
    }
    const double depth = std::min(polygonInset, 0.75 * area / perimeter);
    std::vector<Vec2> moved;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec2 sum = outwardNormal(at(index), at(index + 1)) + outwardNormal(at(index + 1), at(index + 2));
        const double width = std::max(length(sum), 1e-12);
        moved.push_back(at(index + 1) - sum / width * depth * std::min(2 / width, longestMitre));
    }
    return moved;
}

void addConvex(Silhouette& silhouette, std::vector<Vec2> corners) {
    if (corners.size() > 2)
        corners = hullOf(inset(corners), finestDetail);
    if (corners.size() == 2)
        return addBar(silhouette, corners[0], corners[1], 0);
    for (std::size_t first = 1; first + 1 < corners.size(); first += b2_maxPolygonVertices - 2) {
        std::vector fan{corners[0]};
        for (std::size_t index = first; index < corners.size() && fan.size() < b2_maxPolygonVertices; ++index)
            fan.push_back(corners[index]);
        addPolygon(silhouette, fan);
    }
}

void addRound(Silhouette& silhouette, const Stadium& round) {
    const auto& [centre, half, radius] = round;
    addCircle(silhouette, centre + half, radius);
    if (length(half) > finestDetail) {
        addCircle(silhouette, centre - half, radius);
        addBar(silhouette, centre - half, centre + half, radius - polygonInset);
    }
}

void addOutline(Silhouette& silhouette, std::span<const Segment> outline, bool isDynamic) {
    for (const auto& [from, to] : outline) {
        if (isDynamic) { // Box2D's edges pass through each other.
            addBar(silhouette, from, to, 0);
        } else if (narrowed(from) != narrowed(to)) {
            b2EdgeShape& edge = silhouette.edges.emplace_back();
            edge.SetTwoSided(narrowed(from), narrowed(to));
            edge.m_radius = b2_linearSlop;
        }
    }
}

} // namespace

Silhouette Silhouette::of(const Collider& collider, const Pose& frame, bool isDynamic) {
    Silhouette silhouette;
    const Shadow shadow = Shadow::of(collider, frame, unitsPerMetre, finestDetail);
    for (const Stadium& round : shadow.rounds)
        addRound(silhouette, round);
    for (const std::vector<Vec2>& polygon : shadow.polygons)
        addConvex(silhouette, polygon);
    addOutline(silhouette, shadow.lines, isDynamic);
    return silhouette;
}

} // namespace orrery::flat
