#include "engine/physics/box2d/silhouette.h"

#include "engine/physics/box2d/outline.h"

namespace orrery::flat {
namespace {

constexpr double overhang = slop / 2;
constexpr double polygonInset = b2_polygonRadius - overhang;
constexpr double finestDetail = 1.0 / 4096;
constexpr double longestMitre = 3;

using Projection = glm::dmat3x2;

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

void addConvex(Silhouette& silhouette, std::vector<Vec2> points) {
    std::vector<Vec2> corners = hullOf(std::move(points), finestDetail);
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

/// The radius of what a ball of unit diameter projects to, if that is a circle.
std::optional<double> roundRadius(const Projection& projection) {
    const glm::dmat2 spread = projection * transpose(projection);
    const double tolerance = 1e-5 * spread[0].x;
    if (std::abs(spread[0].x - spread[1].y) > tolerance || std::abs(spread[0].y) > tolerance)
        return std::nullopt;
    return std::sqrt(spread[0].x) / 2;
}

/// Returns whether the shape is a circle or a capsule from here.
bool addIfRound(Silhouette& silhouette, const Shape& shape, const Vec2& centre, const Projection& projection) {
    const auto radius = roundRadius(projection);
    if (!radius)
        return false;
    Vec2 half(0);
    if (shape.type == ShapeType::Capsule) {
        half = projection[1] * (shape.mesh->bounds().max.y - 0.5);
    } else if (shape.type == ShapeType::Cylinder || shape.type == ShapeType::Cone) {
        if (length(projection[1]) > 1e-3 * *radius)
            return false;
    } else if (shape.type != ShapeType::Sphere && shape.type != ShapeType::Ellipsoid) {
        return false;
    }
    addCircle(silhouette, centre + half, *radius);
    if (length(half) > finestDetail) {
        addCircle(silhouette, centre - half, *radius);
        addBar(silhouette, centre - half, centre + half, *radius - polygonInset);
    }
    return true;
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
    std::vector<Vec2> hollowPoints;
    std::vector<Triangle> hollowTriangles;
    for (const ColliderPart& part : collider.parts) {
        const Placement placement = part.meshFrame(frame);
        const Vec2 centre = Vec2(placement.pose.position) * unitsPerMetre;
        const Projection projection(placement.linear() * unitsPerMetre);
        if (part.convex && addIfRound(silhouette, part.shape, centre, projection))
            continue;
        std::vector<Vec2> points;
        for (const Vec3f& vertex : part.shape.mesh->vertices)
            points.push_back(centre + projection * Vec3(vertex));
        if (part.convex) {
            addConvex(silhouette, std::move(points));
            continue;
        }
        for (const Triangle& triangle : part.shape.mesh->triangles)
            hollowTriangles.push_back(triangle + static_cast<unsigned>(hollowPoints.size()));
        hollowPoints.insert(hollowPoints.end(), points.begin(), points.end());
    }
    addOutline(silhouette, outlineOf(hollowPoints, hollowTriangles, finestDetail), isDynamic);
    return silhouette;
}

} // namespace orrery::flat
