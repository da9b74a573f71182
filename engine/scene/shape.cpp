#include "engine/scene/shape.h"

#include "engine/core/primitive_meshes.h"

namespace orrery {
namespace {

/// The largest dot product of `direction` with a point of the unscaled round primitive.
double reach(const Shape& shape, const Vec3& direction) {
    const double sideways = length(Vec2(direction.x, direction.z)) / 2;
    switch (shape.type) {
    case ShapeType::Capsule: return length(direction) / 2 + std::abs(direction.y) * (shape.mesh->bounds().max.y - 0.5);
    case ShapeType::Cylinder: return sideways + std::abs(direction.y) / 2;
    case ShapeType::Cone: return std::max(direction.y / 2, sideways - direction.y / 2);
    default: return length(direction) / 2;
    }
}

} // namespace

Shape Shape::of(const Node& node) {
    const ShapeType type = node.get(attr::shapeType);
    const Vec3 size = node.get(attr::shapeSize);
    const double radius = node.get(attr::shapeRadius);
    const Vec3 upright(2 * radius, node.get(attr::shapeHeight), 2 * radius);
    switch (type) {
    case ShapeType::None: return {};
    case ShapeType::Box: return {type, primitive::box(), size};
    case ShapeType::Sphere: return {type, primitive::sphere(), Vec3(2 * radius)};
    case ShapeType::Ellipsoid: return {type, primitive::sphere(), size};
    case ShapeType::Capsule: return {type, primitive::capsule(std::max(upright.y / upright.x, 1.0)), Vec3(2 * radius)};
    case ShapeType::Cylinder: return {type, primitive::cylinder(), upright};
    case ShapeType::Cone: return {type, primitive::cone(), upright};
    case ShapeType::Pyramid: return {type, primitive::pyramid(), size};
    case ShapeType::Prism: return {type, primitive::prism(static_cast<int>(node.get(attr::shapeSides))), upright};
    case ShapeType::Torus: return {type, primitive::torus(node.get(attr::shapeTubeRadius) / radius), Vec3(radius)};
    case ShapeType::Plane: return {type, primitive::plane(), {size.x, 1, size.z}};
    case ShapeType::Mesh: break;
    }
    if (node.get(attr::shapeTriangles).empty())
        return {};
    return {type, Mesh::shared(meshOf(node))};
}

Shape Shape::sketchOf(const Node& node) {
    if (node.get(attr::shapeType) != ShapeType::Mesh || node.get(attr::shapeVertices).empty() ||
        !node.get(attr::shapeTriangles).empty())
        return {};
    return {ShapeType::Mesh, Mesh::shared(meshOf(node))};
}

MeshData meshOf(const Node& node) {
    return {node.get(attr::shapeVertices), node.get(attr::shapeTriangles), node.get(attr::shapeNormals),
            node.get(attr::shapeUvs),      node.get(attr::shapeSecondUvs), node.get(attr::shapeColors),
            node.get(attr::shapeLines)};
}

void setMesh(Node& node, const MeshData& mesh) {
    node.set(attr::shapeType, toValue(ShapeType::Mesh));
    node.set(attr::shapeVertices, mesh.vertices);
    node.set(attr::shapeTriangles, mesh.triangles);
    node.set(attr::shapeNormals, mesh.normals);
    node.set(attr::shapeUvs, mesh.uvs);
    node.set(attr::shapeSecondUvs, mesh.secondUvs);
    node.set(attr::shapeColors, mesh.colors);
    node.set(attr::shapeLines, mesh.lines);
}

Bounds Shape::boundsAt(const Placement& placement) const {
    const Placement frame = meshFrame(placement);
    if (type == ShapeType::Box || type == ShapeType::Plane)
        return transformed(mesh->bounds(), frame);

    const Mat3 linear = frame.linear();
    Bounds bounds;
    if (type >= ShapeType::Sphere && type <= ShapeType::Cone) {
        const Mat3 rows = transpose(linear);
        for (int axis = 0; axis < 3; ++axis) {
            bounds.min[axis] = -reach(*this, -rows[axis]);
            bounds.max[axis] = reach(*this, rows[axis]);
        }
    } else {
        for (const Vec3f& vertex : mesh->vertices)
            bounds.add(linear * Vec3(vertex));
    }
    return {bounds.min + frame.pose.position, bounds.max + frame.pose.position};
}

Bounds transformed(const Bounds& local, const Placement& frame) {
    const Mat3 linear = frame.linear();
    const Vec3 centre = frame.pose.position + linear * local.centre();
    // glm::abs branches on each sign, which cannot be foreseen.
    const auto unsign = [](const Vec3& axis) { return Vec3(std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)); };
    const Vec3 half = Mat3(unsign(linear[0]), unsign(linear[1]), unsign(linear[2])) * (local.size() / 2.0);
    return {centre - half, centre + half};
}

} // namespace orrery
