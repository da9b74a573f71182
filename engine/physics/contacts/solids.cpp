#include "engine/physics/contacts/solids.h"

#include "engine/geometry/convex.h"
#include "engine/geometry/outline.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace orrery::rigid {
namespace {

Vec3 meanOf(std::span<const Vec3> points) {
    return std::accumulate(points.begin(), points.end(), Vec3(0)) / static_cast<double>(points.size());
}

/// The outline of points in one plane, with corners left out evenly if there are too many.
Hull::Face faceThrough(const Vec3& normal, std::span<const Vec3> points, double finestDetail) {
    const Vec3 u = across(normal);
    const Vec3 v = cross(normal, u);
    std::vector<Vec2> inPlane;
    for (const Vec3& point : points)
        inPlane.emplace_back(dot(point, u), dot(point, v));
    const std::vector<Vec2> outline = flat::hullOf(inPlane, finestDetail);
    const std::size_t count = std::min(outline.size(), mostFaceCorners);
    Hull::Face face{normal};
    for (std::size_t corner = 0; corner < count; ++corner) {
        const auto place = std::ranges::find(inPlane, outline[corner * outline.size() / count]) - inPlane.begin();
        face.corners.push_back(points[static_cast<std::size_t>(place)]);
    }
    return face;
}

} // namespace

void Solids::add(const ColliderPart& part) {
    const Vec3 size = abs(part.shape.meshScale);
    Piece piece{.middle = part.pose.position, .axes = mat3_cast(part.pose.rotation), .extents = size / 2.0};
    switch (part.shape.type) {
    case ShapeType::Box: piece.core = Piece::Core::Box; break;
    case ShapeType::Cylinder: piece.core = Piece::Core::Cylinder; break;
    case ShapeType::Cone:
        piece.core = Piece::Core::Cone;
        piece.axes[1] *= part.shape.meshScale.y < 0 ? -1 : 1;
        break;
    case ShapeType::Capsule: piece.straight = (part.shape.mesh->bounds().max.y - 0.5) * size.y; [[fallthrough]];
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
        if (largest(size) - smallest(size) <= 1e-9 * size.x)
            piece.radius = piece.extents.x;
        else
            piece.core = Piece::Core::Oval;
        break;
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: return addPolyhedron(part);
    }
    pieces.push_back(piece);
}

void Solids::addPolyhedron(const ColliderPart& part) {
    const Placement frame = part.meshPlacement();
    std::vector<Vec3> vertices;
    for (const Vec3f& vertex : part.shape.mesh->vertices)
        vertices.push_back(frame.apply(vertex));
    if (vertices.empty())
        return;
    const Vec3 middle = meanOf(vertices);
    for (Vec3& vertex : vertices)
        vertex -= middle;
    Hull hull{vertices};
    std::ranges::sort(hull.vertices, {}, [](const Vec3& v) { return std::tie(v.x, v.y, v.z); });
    hull.vertices.erase(std::ranges::unique(hull.vertices).begin(), hull.vertices.end());

    // Triangles with nearly one normal are one face. A hull without thickness has it on both sides.
    struct Plane {
        Vec3 area{0};
        std::vector<Vec3> points;
    };
    const double finestDetail = 1e-6 * std::max(largest(abs(part.shape.size())), 1e-9);
    std::map<std::array<double, 3>, Plane> planes;
    for (const Triangle& triangle : part.shape.mesh->triangles) {
        const std::array corners{vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
        const auto normal = normalOf(corners[0], corners[1], corners[2]);
        for (const double side : {1.0, -1.0}) {
            if (!normal || side * dot(*normal, corners[0]) < -finestDetail)
                continue;
            const Vec3 key = round(side * *normal * 2000.0);
            Plane& plane = planes[{key.x, key.y, key.z}];
            plane.area += side * *normal * length(cross(corners[1] - corners[0], corners[2] - corners[0]));
            plane.points.insert(plane.points.end(), corners.begin(), corners.end());
        }
    }
    for (const auto& [key, plane] : planes)
        if (Hull::Face face = faceThrough(unit(plane.area), plane.points, finestDetail); face.corners.size() > 2)
            hull.faces.push_back(std::move(face));
    addHull(std::move(hull), middle);
}

void Solids::addPolygon(std::span<const Vec2> outline) {
    Hull hull;
    for (const Vec2& corner : outline)
        hull.vertices.emplace_back(corner, 0);
    if (hull.vertices.empty())
        return;
    const Vec3 middle = meanOf(hull.vertices);
    for (Vec3& vertex : hull.vertices)
        vertex -= middle;
    for (std::size_t from = 0; from < outline.size(); ++from) {
        const Vec3& a = hull.vertices[from];
        const Vec3& b = hull.vertices[(from + 1) % outline.size()];
        if (a != b)
            hull.faces.push_back({unit({b.y - a.y, a.x - b.x, 0}), {a, b}});
    }
    addHull(std::move(hull), middle);
}

void Solids::addStadium(const Vec2& centre, const Vec2& half, double radius) {
    Piece piece{.middle = Vec3(centre, 0), .straight = length(half), .radius = radius};
    if (piece.straight > 1e-9 * radius) {
        piece.axes[1] = unit(Vec3(half, 0));
        piece.axes[0] = cross(piece.axes[1], piece.axes[2]);
    } else {
        piece.straight = 0;
    }
    pieces.push_back(piece);
}

void Solids::addHull(Hull hull, const Vec3& middle) {
    hulls.push_back(std::make_shared<const Hull>(std::move(hull)));
    pieces.push_back({.core = Piece::Core::Hull, .middle = middle, .hull = hulls.back().get()});
}

} // namespace orrery::rigid
