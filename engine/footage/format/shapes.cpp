#include "engine/footage/format/shapes.h"

#include "engine/footage/format/limits.h"
#include "engine/geometry/convex_hull.h"
#include "engine/geometry/shape.h"

namespace orrery::captured {
namespace {

bool isSane(const Vec3& point) {
    return isFinite(point) && largest(abs(point)) < 1e12;
}

std::vector<Vec3f> readVertices(Wire& wire) {
    std::vector<Vec3f> vertices = wire.rawList<Vec3f>();
    if (vertices.size() > mostVertices)
        throw Unreadable("a shape has more than {} vertices", mostVertices);
    return vertices;
}

/// Leaves out the triangles at a vertex that is not finite, which is how height fields have holes.
void setMesh(ShapeInfo& shape, std::vector<Vec3f> vertices, std::vector<Triangle> triangles) {
    std::erase_if(triangles, [&](const Triangle& corners) {
        if (std::max({corners.x, corners.y, corners.z}) >= vertices.size())
            throw Unreadable("a triangle names a vertex that its mesh does not have");
        return !isSane(vertices[corners.x]) || !isSane(vertices[corners.y]) || !isSane(vertices[corners.z]);
    });
    for (Vec3f& vertex : vertices) {
        if (isSane(vertex))
            shape.bounds.add(Vec3(vertex));
        else
            vertex = Vec3f(0);
    }
    shape.vertices = Points(std::move(vertices));
    shape.triangles = Triangles(std::move(triangles));
}

/// The outermost point in each of many directions.
void addRounding(std::span<const Vec3f> points, float margin, std::vector<Vec3f>& grown) {
    constexpr int directions = 256;
    constexpr double goldenAngle = 137.50776405;
    for (int index = 0; index < directions; ++index) {
        const double height = (2.0 * index + 1) / directions - 1;
        const Vec3f out =
            rotationAbout(unitAxis(1), goldenAngle * index) * Vec3(std::sqrt(1 - height * height), height, 0);
        grown.push_back(std::ranges::max(points, {}, [&](const Vec3f& point) { return dot(point, out); }) +
                        out * margin);
    }
}

/// The faces move out by exactly the margin. The edges between them become bevels, unless the margin is wide.
std::vector<Vec3f> withMargin(const std::vector<Vec3f>& points, float margin) {
    const MeshPointer hull = convexHull(Points(points));
    const bool hasFaces = hull && !hull->triangles.empty();
    std::vector<Vec3f> grown;
    for (const Vec3f& point : hasFaces ? hull->vertices.items() : std::span(points))
        for (int axis = 0; axis < 3; ++axis)
            grown.insert(grown.end(), {point + Vec3f(unitAxis(axis)) * margin, point - Vec3f(unitAxis(axis)) * margin});
    if (!hasFaces || margin > hull->bounds().radius() / 8)
        addRounding(hasFaces ? hull->vertices.items() : std::span(points), margin, grown);
    for (const Triangle& corners : hasFaces ? hull->triangles.items() : std::span<const Triangle>()) {
        const Vec3 a = hull->vertices[corners.x];
        const Vec3 b = hull->vertices[corners.y];
        const Vec3 c = hull->vertices[corners.z];
        if (const Vec3 out = normalize(cross(b - a, c - a)) * static_cast<double>(margin); isFinite(out))
            grown.insert(grown.end(), {Vec3f(a + out), Vec3f(b + out), Vec3f(c + out)});
    }
    return grown;
}

void readHull(Wire& wire, ShapeInfo& shape) {
    const double margin = wire.number();
    std::vector<Vec3f> points = readVertices(wire);
    std::erase_if(points, [](const Vec3f& point) { return !isSane(point); });
    if (points.empty())
        return;
    if (margin > 0 && isSane(Vec3(margin)))
        points = withMargin(points, static_cast<float>(margin));
    if (const MeshPointer hull = convexHull(Points(std::move(points))))
        setMesh(shape, {hull->vertices.begin(), hull->vertices.end()},
                {hull->triangles.begin(), hull->triangles.end()});
}

void readHeightField(Wire& wire, ShapeInfo& shape) {
    const auto columns = wire.raw<std::uint32_t>();
    const Vec2 spacing{wire.number(), wire.number()};
    const auto split = wire.raw<std::uint8_t>();
    const std::vector<float> heights = wire.rawList<float>();
    if (columns == 0 || heights.size() % columns != 0 || heights.size() > mostVertices)
        throw Unreadable("a height field's {} heights do not make rows of {}, or are too many", heights.size(),
                         columns);
    const auto rows = static_cast<std::uint32_t>(heights.size() / columns);
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t least = row * columns + column;
            const Vec2 place = (Vec2(column, row) - Vec2(columns - 1, rows - 1) / 2.0) * spacing;
            vertices.emplace_back(place.x, heights[least], place.y);
            if (row + 1 == rows || column + 1 == columns)
                continue;
            const std::uint32_t next = least + columns;
            if ((split + (split >= 2 ? row + column : 0)) % 2 == 0)
                triangles.insert(triangles.end(), {{least, next, next + 1}, {least, next + 1, least + 1}});
            else
                triangles.insert(triangles.end(), {{least, next, least + 1}, {least + 1, next, next + 1}});
        }
    }
    setMesh(shape, std::move(vertices), std::move(triangles));
}

void readCompound(Wire& wire, const ShapeTable& known, ShapeInfo& shape) {
    for (auto count = wire.raw<std::uint32_t>(); count > 0; --count) {
        const ShapePointer inner = findShape(known, wire.raw<Id>());
        const Pose pose = wire.pose();
        const PartInfo part{inner,
                            {pose.position, pose.rotation, wire.vector()},
                            wire.choice(PartInfo::Use::Collides, "use of a part"),
                            wire.color()};
        if (!inner || !isSane(pose.position) || !isSane(part.transform.scale))
            continue;
        shape.nodeCount += inner->nodeCount;
        shape.depth = std::max(shape.depth, inner->depth + 1);
        if (shape.nodeCount > mostNodes || shape.depth > deepestCompound)
            throw Unreadable("a compound has more than {} parts, or is more than {} deep", mostNodes, deepestCompound);
        if (!inner->bounds.isEmpty() && part.use != PartInfo::Use::Drawn)
            shape.bounds.add(transformed(inner->bounds, Placement().child(part.transform)));
        shape.parts.push_back(part);
    }
}

void setSize(ShapeInfo& shape, const Vec3& size) {
    if (isSane(size))
        shape.bounds = {-abs(size) / 2.0, abs(size) / 2.0};
}

} // namespace

ShapeInfo readShape(Wire& wire, const ShapeTable& known) {
    using enum ShapeInfo::Kind;
    ShapeInfo shape{wire.choice(Compound, "kind of shape")};
    switch (shape.kind) {
    case Unknown: {
        shape.unknown = wire.text();
        const Bounds given{wire.vector(), wire.vector()};
        if (isSane(given.min) && isSane(given.max) && smallest(given.size()) >= 0)
            shape.bounds = given;
        break;
    }
    case Box: setSize(shape, wire.vector()); break;
    case Sphere: setSize(shape, Vec3(2 * wire.number())); break;
    case Capsule:
    case Cylinder:
    case Cone: {
        const double width = 2 * wire.number();
        setSize(shape, {width, wire.number() + (shape.kind == Capsule ? width : 0), width});
        break;
    }
    case Plane: break;
    case Hull: readHull(wire, shape); break;
    case Mesh: {
        std::vector<Vec3f> vertices = readVertices(wire);
        setMesh(shape, std::move(vertices), wire.rawList<Triangle>());
        break;
    }
    case HeightField: readHeightField(wire, shape); break;
    case Chain: setMesh(shape, readVertices(wire), {}); break;
    case Compound: readCompound(wire, known, shape); break;
    }
    return shape;
}

ShapePointer findShape(const ShapeTable& known, Id id) {
    const auto found = known.find(id);
    if (found == known.end() && id != 0)
        throw Unreadable("shape {} is used before it is described", id);
    return id == 0 ? nullptr : found->second;
}

} // namespace orrery::captured
