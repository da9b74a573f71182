#include "engine/timeline/deformation.h"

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

void addScaled(std::vector<Vec3f>& points, const Points& offsets, float weight) {
    for (std::size_t index = 0; index < points.size(); ++index)
        points[index] += weight * offsets[index];
}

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
std::vector<glm::mat4x3> boneMatrices(const Tableau& tableau, const Skin& skin, const Quads& binds) {
    const Mat4 intoMesh = inverse(tableau.placements[skin.occurrence].matrix());
    std::vector<glm::mat4x3> matrices(skin.bones.size(), glm::mat4x3(1));
    for (std::size_t bone = 0; bone < skin.bones.size(); ++bone) {
        if (skin.bones[bone] == noIndex)
            continue;
        const Mat4 bind = transpose(Mat4(binds[3 * bone], binds[3 * bone + 1], binds[3 * bone + 2], Vec4(0, 0, 0, 1)));
        matrices[bone] = glm::mat4x3(intoMesh * tableau.placements[skin.bones[bone]].matrix() * bind);
    }
    return matrices;
}

void applySkin(Clay& clay, const Node& node, std::span<const glm::mat4x3> bones) {
    const auto indices = node.get(attr::skinIndices).items();
    const auto weights = node.get(attr::skinWeights).items();
    for (std::size_t vertex = 0; vertex < clay.vertices.size(); ++vertex) {
        glm::mat4x3 blend(0);
        float total = 0;
        for (std::size_t row = vertex; row < weights.size(); row += clay.vertices.size()) {
            for (int slot = 0; slot < 4; ++slot) {
                if (const float weight = weights[row][slot]; weight > 0) {
                    blend += weight * bones[static_cast<std::size_t>(indices[row][slot])];
                    total += weight;
                }
            }
        }
        const Vec3f moved = blend * Vec4f(clay.vertices[vertex], 1) / total;
        if (!isFinite(moved)) // No bone holds it, or one has left the range of a float.
            continue;
        clay.vertices[vertex] = moved;
        if (!clay.normals.empty())
            clay.normals[vertex] =
                glm::mat3(cross(blend[1], blend[2]), cross(blend[2], blend[0]), cross(blend[0], blend[1])) *
                clay.normals[vertex];
    }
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
        if (!tableau.placements[skin.occurrence].isFlat())
            applySkin(clayOf(skin.occurrence), node, boneMatrices(tableau, skin, node.get(attr::skinBinds)));
    }
    for (auto& [mesh, clay] : meshes)
        tableau.deformed[mesh] = shapeFrom(std::move(clay), *occurrences[mesh].node);
}

} // namespace orrery
