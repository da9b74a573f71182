#include "engine/timeline/morphs.h"

namespace orrery {
namespace {

/// Weighted by area.
Points smoothNormals(const std::vector<Vec3f>& vertices, const Triangles& triangles) {
    std::vector<Vec3f> normals(vertices.size(), Vec3f(0));
    for (const Triangle& corners : triangles) {
        const Vec3f face = cross(vertices[corners.y] - vertices[corners.x], vertices[corners.z] - vertices[corners.x]);
        for (int corner = 0; corner < 3; ++corner)
            normals[corners[corner]] += face;
    }
    for (Vec3f& normal : normals)
        normal = length(normal) > 0 ? normalize(normal) : Vec3f(0, 1, 0);
    return Points(std::move(normals));
}

} // namespace

bool fitsItsMesh(const Occurrences& occurrences, std::size_t morph) {
    const std::size_t parent = occurrences[morph].parent;
    if (parent == noIndex)
        return false;
    const Node& mesh = *occurrences[parent].node;
    return mesh.get(attr::shapeType) == ShapeType::Mesh && !mesh.get(attr::shapeTriangles).empty() &&
           mesh.get(attr::shapeVertices).size() == occurrences[morph].node->get(attr::morphOffsets).size();
}

void applyMorphs(Snapshot& snapshot, std::span<const std::size_t> morphs) {
    const Occurrences& occurrences = snapshot.timeline->occurrences();
    std::map<std::size_t, std::vector<Vec3f>> moved;
    for (const std::size_t morph : morphs) {
        const Node& node = *occurrences[morph].node;
        const auto weight = static_cast<float>(valueAt(node, attr::morphWeight, snapshot.time));
        if (weight == 0 || !snapshot.appearances[morph].exists || !fitsItsMesh(occurrences, morph))
            continue;
        const std::size_t mesh = occurrences[morph].parent;
        const Points& rest = occurrences[mesh].node->get(attr::shapeVertices);
        std::vector<Vec3f>& vertices = moved.try_emplace(mesh, rest.begin(), rest.end()).first->second;
        const Points& offsets = node.get(attr::morphOffsets);
        for (std::size_t index = 0; index < vertices.size(); ++index)
            vertices[index] += weight * offsets[index];
    }
    for (auto& [mesh, vertices] : moved) {
        const Node& node = *occurrences[mesh].node;
        const Triangles& triangles = node.get(attr::shapeTriangles);
        const Points normals = node.get(attr::shapeNormals).empty() ? Points() : smoothNormals(vertices, triangles);
        snapshot.deformed[mesh] = {
            ShapeType::Mesh, Mesh::shared({Points(std::move(vertices)), triangles, normals, node.get(attr::shapeUvs)})};
    }
}

} // namespace orrery
