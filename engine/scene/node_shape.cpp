#include "engine/scene/node_shape.h"

#include "engine/core/primitive_meshes.h"
#include "engine/scene/attributes/shape.h"

namespace orrery {

Shape shapeOfNode(const Node& node) {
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

Shape sketchOfNode(const Node& node) {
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

} // namespace orrery
