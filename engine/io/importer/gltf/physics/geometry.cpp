#include "engine/geometry/convex_hull.h"
#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

/// One of the file's meshes, in the frame of a collider's node.
struct MeshUse {
    int mesh = -1;
    Placement placement;
};

/// The node's own transform does not count, but those of its descendants do.
std::vector<MeshUse> meshesBelow(Assembly& assembly, int root, NodeId collider) {
    const tinygltf::Model& model = assembly.file.model;
    std::vector<MeshUse> uses;
    std::set<int> seen;
    std::vector<std::pair<int, Placement>> pending{{root, {}}};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [index, placement] = pending[next];
        const tinygltf::Node& node = *itemAt(model.nodes, index);
        assembly.used.nodes.insert(index);
        if (const tinygltf::Mesh* mesh = itemAt(model.meshes, node.mesh)) {
            uses.push_back({node.mesh, placement});
            const auto isOn = [](double weight) { return weight != 0; };
            if (node.mesh != itemAt(model.nodes, assembly.indices.at(collider))->mesh &&
                (node.skin >= 0 || std::ranges::any_of(node.weights.empty() ? mesh->weights : node.weights, isOn)))
                assembly.warn(collider, "the collider does not follow the skin or morphs of another node");
        }
        for (const int child : node.children)
            if (itemAt(model.nodes, child) && child != root && seen.insert(child).second)
                pending.emplace_back(child, placement.child(transformOf(*itemAt(model.nodes, child))));
    }
    return uses;
}

MeshData merged(const Assembly& assembly, std::span<const MeshUse> uses) {
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (const auto& [mesh, placement] : uses) {
        for (const MeshPart& part : assembly.file.meshAt(mesh)) {
            if (uses.size() == 1 && assembly.file.meshAt(mesh).size() == 1 && placement.matrix() == Mat4(1))
                return {part.vertices, part.triangles};
            const Triangle first(static_cast<unsigned>(vertices.size()));
            for (const Vec3f& vertex : part.vertices)
                vertices.emplace_back(clamp(placement.apply(vertex), Range{}.min / 2, Range{}.max / 2));
            for (const Triangle& each : part.triangles)
                triangles.push_back(first +
                                    (determinant(placement.stretch) < 0 ? Triangle(each.x, each.z, each.y) : each));
        }
    }
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

/// Those of the node, if its mesh is the geometry. They then follow its skin and morphs.
std::vector<NodeId> drawnShapesFor(const Assembly& assembly, NodeId id, std::span<const MeshUse> uses, bool isHull) {
    const int drawn = itemAt(assembly.file.model.nodes, assembly.indices.at(id))->mesh;
    if (uses.size() != 1 || uses.front().mesh != drawn || uses.front().placement.matrix() != Mat4(1))
        return {};
    const std::vector<NodeId> shapes = ownShapesOf(assembly.draft.builder(), id);
    return isHull && shapes.size() > 1 ? std::vector<NodeId>() : shapes;
}

void addHiddenShape(Assembly& assembly, Node shape, NodeId id, NodeId body, bool isCovered) {
    shape.set(attr::visible, false);
    Node& node = assembly.edit(id);
    if (isCovered && id != body && node.type == NodeType::Mob && !node.hasShape() && node.children.empty()) {
        for (const auto& [attribute, value] : shape.attributes.entries())
            node.set(*attribute, value);
        return;
    }
    shape.set(attr::component, true);
    if (!isCovered)
        setTransform(shape, assembly.placeWithin(body, id));
    const NodeId parent = isCovered ? id : body;
    assembly.draft.addNode(std::move(shape), parent);
    // A node's own collider comes before those of its children.
    std::vector<NodeId>& children = assembly.edit(parent).children;
    if (isCovered)
        std::rotate(children.begin(), children.end() - 1, children.end());
}

} // namespace

std::vector<Node> addGeometry(Assembly& assembly, const Geometry& geometry, NodeId id, NodeId body, bool isCovered) {
    Node shape = geometry.shape.value_or(Node("Collider"));
    if (!geometry.shape) {
        std::vector<MeshUse> uses{{geometry.mesh}};
        if (geometry.mesh < 0)
            uses = meshesBelow(assembly, geometry.node, id);
        assembly.used.nodes.insert(geometry.node);
        assembly.used.meshes.insert(geometry.mesh);
        const Value collision = toValue(geometry.isHull ? ShapeCollision::Hull : ShapeCollision::Auto);
        std::vector<Node> drawn;
        for (const NodeId part :
             isCovered ? drawnShapesFor(assembly, id, uses, geometry.isHull) : std::vector<NodeId>()) {
            assembly.edit(part).set(attr::shapeCollision, collision);
            drawn.push_back(assembly.edit(part));
        }
        if (!drawn.empty())
            return drawn;
        MeshData mesh = merged(assembly, uses);
        if (mesh.triangles.empty() && geometry.isHull && !mesh.vertices.empty())
            mesh = *convexHull(mesh.vertices);
        if (mesh.triangles.empty()) {
            assembly.warn(id, "the collider is left out: its geometry has no triangles");
            return {};
        }
        setMesh(shape, mesh);
        shape.set(attr::shapeCollision, collision);
    }
    addHiddenShape(assembly, shape, id, body, isCovered);
    return {shape};
}

} // namespace orrery::gltf
