#include "engine/timeline/deformation.h"

#include "engine/geometry/skinning.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace orrery {
namespace {

/// The vertices of a mesh while they are being moved.
struct Clay {
    std::vector<Vec3f> vertices;
    std::vector<Vec3f> normals;
    bool hasStaleNormals = false;

    explicit Clay(const Node& node)
        : vertices(node.get(attr::shapeVertices).begin(), node.get(attr::shapeVertices).end()),
          normals(node.get(attr::shapeNormals).begin(), node.get(attr::shapeNormals).end()) {}
};

void applyMorph(Clay& clay, const Node& morph, float weight) {
    addScaled(clay.vertices, morph.get(attr::morphOffsets), weight);
    if (morph.get(attr::morphNormalOffsets).size() == clay.normals.size())
        addScaled(clay.normals, morph.get(attr::morphNormalOffsets), weight);
    else
        clay.hasStaleNormals = !clay.normals.empty();
}

/// Weighted by area.
void followTriangles(Clay& clay, const Triangles& triangles) {
    std::ranges::fill(clay.normals, Vec3f(0));
    for (const Triangle& corners : triangles) {
        const Vec3f& first = clay.vertices[corners.x];
        const Vec3f face = cross(clay.vertices[corners.y] - first, clay.vertices[corners.z] - first);
        for (int corner = 0; corner < 3; ++corner)
            clay.normals[corners[corner]] += face;
    }
}

/// What each bone does to a vertex, in the frame of the mesh's node.
std::vector<BoneMatrix> boneMatrices(const Tableau& tableau, const Skin& skin, const Quads& binds) {
    const Mat4 intoMesh = inverse(tableau.placements[skin.occurrence].matrix());
    std::vector<BoneMatrix> matrices(skin.bones.size(), BoneMatrix(1));
    for (std::size_t bone = 0; bone < skin.bones.size(); ++bone)
        if (skin.bones[bone] != noIndex)
            matrices[bone] = boneMatrix(binds, bone, intoMesh * tableau.placements[skin.bones[bone]].matrix());
    return matrices;
}

Shape shapeFrom(Clay clay, const Node& node) {
    for (Vec3f& normal : clay.normals) {
        const Vec3f unit = normalize(normal);
        normal = isFinite(unit) ? unit : Vec3f(0, 1, 0);
    }
    MeshData mesh = meshOf(node);
    mesh.vertices = Points(std::move(clay.vertices));
    mesh.normals = Points(std::move(clay.normals));
    return {ShapeType::Mesh, Mesh::shared(mesh)};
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

std::vector<Skin> findBones(const Occurrences& occurrences, std::span<const std::size_t> meshes) {
    std::unordered_map<NodeId, std::vector<std::size_t>> places;
    for (const std::size_t mesh : meshes)
        for (const std::int64_t bone : occurrences[mesh].node->get(attr::skinBones))
            places.try_emplace(NodeId{bone});
    for (std::size_t index = 0; index < occurrences.size() && !places.empty(); ++index)
        if (const auto bone = places.find(occurrences[index].node->id); bone != places.end())
            bone->second.push_back(index);

    std::vector<Skin> skins;
    for (const std::size_t mesh : meshes) {
        Skin& skin = skins.emplace_back(Skin{mesh});
        for (const std::int64_t bone : occurrences[mesh].node->get(attr::skinBones))
            skin.bones.push_back(occurrences.nearest(mesh, places[NodeId{bone}]));
    }
    return skins;
}

void deform(Tableau& tableau) {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    std::map<std::size_t, Clay> meshes;
    const auto clayOf = [&](std::size_t mesh) -> Clay& {
        return meshes.try_emplace(mesh, *occurrences[mesh].node).first->second;
    };
    for (const std::size_t morph : tableau.timeline->morphs()) {
        const Node& node = tableau.nodeAt(morph);
        const auto weight = static_cast<float>(valueAt(node, attr::morphWeight, tableau.time));
        if (weight != 0 && tableau.appearances[morph].exists && fitsItsMesh(occurrences, morph))
            applyMorph(clayOf(occurrences[morph].parent), node, weight);
    }
    for (auto& [mesh, clay] : meshes)
        if (clay.hasStaleNormals)
            followTriangles(clay, occurrences[mesh].node->get(attr::shapeTriangles));
    for (const Skin& skin : tableau.timeline->skins()) {
        const Node& node = *occurrences[skin.occurrence].node;
        if (tableau.placements[skin.occurrence].isFlat())
            continue;
        Clay& clay = clayOf(skin.occurrence);
        applySkin(clay.vertices, clay.normals, node.get(attr::skinIndices), node.get(attr::skinWeights),
                  boneMatrices(tableau, skin, node.get(attr::skinBinds)));
    }
    for (auto& [mesh, clay] : meshes)
        tableau.deformed[mesh] = shapeFrom(std::move(clay), *occurrences[mesh].node);
}

} // namespace orrery
