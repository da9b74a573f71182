#include "engine/io/export/gltf/parts.h"
#include "engine/io/export/placed_meshes.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"

#include <utility>

namespace orrery::exporting::gltf {
namespace {

constexpr int pointsMode = 0;
constexpr int linesMode = 1;

template <class Vector>
std::size_t addVectors(Asset& asset, std::span<const Vector> vectors, bool hasBounds = false) {
    return asset.addAccessor(bytesOf(vectors), {Vector::length(), Component::Float, Target::Vertices, hasBounds});
}

std::size_t addIndices(Asset& asset, const MeshData& mesh) {
    const auto addAs = [&]<class Index>(Index /*type*/, Component component) {
        std::vector<Index> indices;
        for (const Triangle& triangle : mesh.triangles)
            for (int corner = 0; corner < 3; ++corner)
                indices.push_back(static_cast<Index>(triangle[corner]));
        if (indices.empty())
            for (const std::int64_t end : mesh.lines)
                indices.push_back(static_cast<Index>(end));
        return asset.addAccessor(indices, {1, component, Target::Indices});
    };
    // The largest number of a type is not allowed as an index.
    return mesh.vertices.size() <= std::numeric_limits<std::uint16_t>::max()
               ? addAs(std::uint16_t{}, Component::UnsignedShort)
               : addAs(std::uint32_t{}, Component::UnsignedInt);
}

OrderedJson attributesOf(Asset& asset, const MeshData& mesh) {
    OrderedJson attributes{{"POSITION", addVectors(asset, mesh.vertices.items(), true)}};
    if (!mesh.normals.empty())
        attributes["NORMAL"] = addVectors(asset, mesh.normals.items());
    if (!mesh.uvs.empty())
        attributes["TEXCOORD_0"] = addVectors(asset, mesh.uvs.items());
    if (!mesh.uvs.empty() && !mesh.secondUvs.empty())
        attributes["TEXCOORD_1"] = addVectors(asset, mesh.secondUvs.items());
    if (!mesh.colors.empty()) {
        std::vector<Vec4f> colors;
        for (const Vec4f& color : mesh.colors)
            colors.push_back(clamp(color, 0.0F, 1.0F));
        attributes["COLOR_0"] = addVectors<Vec4f>(asset, colors);
    }
    return attributes;
}

OrderedJson primitiveOf(Asset& asset, const Shape& shape, std::size_t material) {
    const MeshData mesh = placed(*shape.mesh, shape.meshPlacement({}));
    OrderedJson primitive{{"attributes", attributesOf(asset, mesh)}, {"material", material}};
    if (!mesh.triangles.empty() || !mesh.lines.empty())
        primitive["indices"] = addIndices(asset, mesh);
    if (mesh.triangles.empty())
        primitive["mode"] = mesh.lines.empty() ? pointsMode : linesMode;
    return primitive;
}

/// A mesh's vertices are written in its own frame, so its tangents need no turning.
void addTangents(Draft& draft, std::size_t occurrence, OrderedJson& attributes) {
    const Node& node = draft.nodeAt(occurrence);
    const Quads& stored = node.get(attr::shapeTangents);
    if (stored.empty() || node.get(attr::shapeType) != ShapeType::Mesh)
        return;
    if (stored.size() != node.get(attr::shapeNormals).size()) {
        draft.omissions.note("tangents are left out unless there is one for each normal", occurrence);
        return;
    }
    std::vector<Vec4f> tangents;
    tangents.reserve(stored.size());
    for (const Vec4f& tangent : stored)
        tangents.emplace_back(unitNormal(Vec3(tangent)), tangent.w < 0 ? -1.0F : 1.0F);
    attributes["TANGENT"] = addVectors<Vec4f>(draft.asset, tangents);
}

void addMorph(Asset& asset, const Node& morph, OrderedJson& mesh) {
    OrderedJson& primitive = mesh["primitives"][0];
    const Points& offsets = morph.get(attr::morphOffsets);
    const Points& normalOffsets = morph.get(attr::morphNormalOffsets);
    OrderedJson target{{"POSITION", addVectors(asset, offsets.items(), true)}};
    if (primitive["attributes"].contains("NORMAL") && normalOffsets.size() == offsets.size())
        target["NORMAL"] = addVectors(asset, normalOffsets.items());
    if (const Points& tangentOffsets = morph.get(attr::morphTangentOffsets);
        primitive["attributes"].contains("TANGENT") && tangentOffsets.size() == offsets.size())
        target["TANGENT"] = addVectors(asset, tangentOffsets.items());
    primitive["targets"].push_back(std::move(target));
    mesh["weights"].push_back(floatOf(morph.get(attr::morphWeight)));
    mesh["extras"]["targetNames"].push_back(morph.name);
}

} // namespace

std::size_t addBareMesh(Asset& asset, const Mesh& mesh) {
    return asset.share("meshes", mesh.key(), [&] {
        const OrderedJson primitive{{"attributes", {{"POSITION", addVectors(asset, mesh.vertices.items(), true)}}},
                                    {"indices", addIndices(asset, mesh)}};
        return OrderedJson{{"name", "Collision mesh"}, {"primitives", OrderedJson::array({primitive})}};
    });
}

std::size_t addMesh(Draft& draft, std::span<const Surface> surfaces, const Skin* skin) {
    const std::size_t occurrence = surfaces.front().occurrence;
    const Node& node = draft.nodeAt(occurrence);
    const std::size_t material = addMaterial(draft, Look::of(draft.start, surfaces.front()));
    const std::vector<std::size_t> morphs = morphsOf(draft.timeline(), occurrence);

    Hasher hasher;
    hasher.add(material, node.get(attr::shapeTangents).digest());
    for (const Surface& surface : surfaces)
        hasher.add(surface.shape.mesh->key(), surface.shape.meshScale);
    for (const std::size_t index : morphs) {
        const Node& morph = draft.nodeAt(index);
        hasher.add(morph.get(attr::morphOffsets).digest(), morph.get(attr::morphNormalOffsets).digest(),
                   morph.get(attr::morphTangentOffsets).digest(), morph.get(attr::morphWeight));
        hasher.addText(morph.name);
    }
    if (skin)
        hasher.add(skin->bones.size(), node.get(attr::skinIndices).digest(), node.get(attr::skinWeights).digest());

    return draft.asset.share("meshes", hasher.digest(), [&] {
        OrderedJson mesh{{"name", node.name}};
        for (const Surface& surface : surfaces)
            mesh["primitives"].push_back(primitiveOf(draft.asset, surface.shape, material));
        addTangents(draft, occurrence, mesh["primitives"][0]["attributes"]);
        for (const std::size_t morph : morphs)
            addMorph(draft.asset, draft.nodeAt(morph), mesh);
        if (skin)
            addInfluences(draft.asset, node, mesh["primitives"][0]["attributes"]);
        return mesh;
    });
}

} // namespace orrery::exporting::gltf
