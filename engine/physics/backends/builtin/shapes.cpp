#include "engine/physics/backends/builtin/shapes.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/convex.h"
#include "engine/geometry/outline.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/physics/backends/builtin/boundary.h"

#include <map>
#include <numeric>

namespace orrery::builtin {
namespace {

constexpr double finestDetail = 1e-6;

std::vector<Vec3> verticesOf(const ColliderPart& part, const Pose& body = {}) {
    const Placement frame = part.meshPlacement(body);
    std::vector<Vec3> vertices;
    for (const Vec3f& vertex : part.shape.mesh->vertices)
        vertices.push_back(frame.apply(vertex));
    return vertices;
}

Vec3 meanOf(std::span<const Vec3> points) {
    return std::accumulate(points.begin(), points.end(), Vec3(0)) / static_cast<double>(points.size());
}

void addHull(Shape& shape, Hull hull, const Vec3& middle) {
    shape.hulls.push_back(std::make_shared<const Hull>(std::move(hull)));
    shape.solids.push_back({.core = Piece::Core::Hull, .middle = toFixed(middle), .hull = shape.hulls.back().get()});
}

/// The outline of points in one plane, with corners left out evenly if there are too many.
Hull::Face faceOf(const Vec3& normal, std::span<const Vec3> points) {
    const Vec3 u = normalize(cross(normal, unitAxis(std::abs(normal.x) < 0.7 ? 0 : 1)));
    const Vec3 v = cross(normal, u);
    std::vector<Vec2> inPlane;
    for (const Vec3& point : points)
        inPlane.emplace_back(dot(point, u), dot(point, v));
    const std::vector<Vec2> outline = flat::hullOf(inPlane, finestDetail);
    const std::size_t count = std::min(outline.size(), mostFaceCorners);
    Hull::Face face{toFixed(normal)};
    for (std::size_t corner = 0; corner < count; ++corner) {
        const auto place = std::ranges::find(inPlane, outline[corner * outline.size() / count]) - inPlane.begin();
        face.corners.push_back(toFixed(points[static_cast<std::size_t>(place)]));
    }
    return face;
}

void addPolyhedron(Shape& shape, const ColliderPart& part) {
    std::vector<Vec3> vertices = verticesOf(part);
    const Vec3 middle = meanOf(vertices);
    Hull hull;
    for (Vec3& vertex : vertices)
        hull.vertices.push_back(toFixed(vertex -= middle));
    std::ranges::sort(hull.vertices, {}, [](const Vec& v) { return std::tie(v.x, v.y, v.z); });
    hull.vertices.erase(std::ranges::unique(hull.vertices).begin(), hull.vertices.end());

    // Triangles with nearly one normal are one face. A hull without thickness has it on both sides.
    std::map<std::array<double, 3>, std::pair<Vec3, std::vector<Vec3>>> planes;
    for (const Triangle& triangle : part.shape.mesh->triangles) {
        const std::array corners{vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
        const auto normal = normalOf(corners[0], corners[1], corners[2]);
        for (const double side : {1.0, -1.0}) {
            if (!normal || side * dot(*normal, corners[0]) < -finestDetail)
                continue;
            const Vec3 key = round(side * *normal * 2000.0);
            auto& points =
                planes.try_emplace({key.x, key.y, key.z}, side * *normal, std::vector<Vec3>()).first->second.second;
            points.insert(points.end(), corners.begin(), corners.end());
        }
    }
    for (const auto& [key, plane] : planes)
        if (Hull::Face face = faceOf(plane.first, plane.second); face.corners.size() > 2)
            hull.faces.push_back(std::move(face));
    addHull(shape, std::move(hull), middle);
}

void addSolid(Shape& shape, const ColliderPart& part) {
    const Vec3 size = abs(part.shape.meshScale);
    Piece piece{.middle = toFixed(part.pose.position),
                .axes = toFixed(part.pose.rotation).axes(),
                .extents = toFixed(size / 2.0)};
    switch (part.shape.type) {
    case ShapeType::Box: piece.core = Piece::Core::Box; break;
    case ShapeType::Cylinder: piece.core = Piece::Core::Cylinder; break;
    case ShapeType::Cone:
        piece.core = Piece::Core::Cone;
        piece.axes[1] = piece.axes[1] * (part.shape.meshScale.y < 0 ? -1 : 1);
        break;
    case ShapeType::Capsule:
        piece.straight = toFixed((part.shape.mesh->bounds().max.y - 0.5) * size.y);
        [[fallthrough]];
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
        if (piece.extents == splat(piece.extents.x))
            piece.radius = piece.extents.x;
        else
            piece.core = Piece::Core::Oval;
        break;
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: return addPolyhedron(shape, part);
    }
    shape.solids.push_back(piece);
}

/// Equal parts share one, so an edit of terrain converts only the chunks that it has changed.
std::shared_ptr<const Sheet> sheetOf(const ColliderPart& part) {
    static WeakCache<Sheet> cache;
    Hasher hasher;
    hasher.add(part.shape.mesh->key(), part.shape.meshScale, part.pose);
    return cache.get(hasher.digest(), [&] {
        std::vector<Vec> vertices;
        for (const Vec3& vertex : verticesOf(part))
            vertices.push_back(toFixed(vertex));
        const bool isMirrored = determinant(part.meshPlacement().linear()) < 0;
        std::vector<Sheet::Corners> facets;
        for (const Triangle& corners : part.shape.mesh->triangles)
            if (vertices[corners.y] != vertices[corners.z])
                facets.push_back({corners.x, isMirrored ? corners.z : corners.y, isMirrored ? corners.y : corners.z});
        return std::make_shared<const Sheet>(std::move(vertices), std::move(facets));
    });
}

void addPolygon(Shape& shape, std::span<const Vec2> outline) {
    std::vector<Vec3> corners;
    for (const Vec2& corner : outline)
        corners.emplace_back(corner, 0);
    const Vec3 middle = meanOf(corners);
    Hull hull;
    for (const Vec3& corner : corners)
        hull.vertices.push_back(toFixed(corner - middle));
    for (std::size_t from = 0; from < corners.size(); ++from) {
        const Vec& a = hull.vertices[from];
        const Vec& b = hull.vertices[(from + 1) % corners.size()];
        if (a != b)
            hull.faces.push_back({unit(Vec{b.y - a.y, a.x - b.x, 0}), {a, b}});
    }
    addHull(shape, std::move(hull), middle);
}

void addRound(Shape& shape, const flat::Stadium& round) {
    Piece piece{.middle = toFixed(Vec3(round.centre, 0)),
                .straight = toFixed(length(round.half)),
                .radius = toFixed(round.radius)};
    if (piece.straight > 0) {
        piece.axes[1] = unit(toFixed(Vec3(round.half, 0)));
        piece.axes[0] = cross(piece.axes[1], piece.axes[2]);
    }
    shape.solids.push_back(piece);
}

} // namespace

Shape solidShapeOf(const Collider& collider) {
    Shape shape;
    for (const ColliderPart& part : collider.parts) {
        if (part.convex)
            addSolid(shape, part);
        else
            shape.sheets.push_back(sheetOf(part));
    }
    if (collider.voxels) {
        shape.isSolid = [voxels = collider.voxels](const Shape::Cell& cell) {
            return voxels->isSolid({cell[0], cell[1], cell[2]});
        };
        shape.cellSize = toFixed(collider.voxelSize);
    }
    shape.measure();
    return shape;
}

Shape flatShapeOf(const Collider& collider, const Quat& tilt) {
    const flat::Shadow shadow = flat::Shadow::of(collider, {Vec3(0), tilt}, 1, finestDetail);
    Shape shape{.isFlat = true};
    for (const flat::Stadium& round : shadow.rounds)
        addRound(shape, round);
    for (const std::vector<Vec2>& polygon : shadow.polygons)
        addPolygon(shape, polygon);
    std::vector<Vec> ends;
    std::vector<Sheet::Corners> lines;
    for (const auto& [from, to] : shadow.lines) {
        const auto first = static_cast<std::uint32_t>(ends.size());
        ends.insert(ends.end(), {toFixed(Vec3(from, 0)), toFixed(Vec3(to, 0))});
        lines.push_back({first, first + 1, first + 1});
    }
    if (!lines.empty())
        shape.sheets.push_back(std::make_shared<const Sheet>(std::move(ends), std::move(lines)));
    shape.measure();
    return shape;
}

} // namespace orrery::builtin
