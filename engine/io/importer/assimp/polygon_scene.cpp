#include "engine/io/importer/assimp/polygon_scene.h"

#include "engine/scene/attribute.h"

#include <assimp/commonMetaData.h>

#include <algorithm>

namespace orrery::assimp {
namespace {

using namespace polygons;

aiVector3D toAssimp(const Vec3f& vector) {
    return {vector.x, vector.y, vector.z};
}

/// The scene owns it.
template <class T>
T* arrayOf(std::size_t count, const auto& entryAt) {
    T* array = new T[count];
    for (std::size_t index = 0; index < count; ++index)
        array[index] = entryAt(index);
    return array;
}

aiTextureType kindOf(MapRole map) {
    switch (map) {
    case MapRole::Color: return aiTextureType_DIFFUSE;
    case MapRole::Opacity: return aiTextureType_OPACITY;
    case MapRole::Bump: return aiTextureType_HEIGHT;
    case MapRole::Normal: return aiTextureType_NORMALS;
    case MapRole::Glow: return aiTextureType_EMISSIVE;
    case MapRole::Shininess: return aiTextureType_SHININESS;
    case MapRole::Roughness: return aiTextureType_DIFFUSE_ROUGHNESS;
    case MapRole::Metal: return aiTextureType_METALNESS;
    }
    return aiTextureType_NONE;
}

void addTexture(aiMaterial& material, aiTextureType kind, const Texture& texture) {
    const aiString file(texture.file);
    material.AddProperty(&file, AI_MATKEY_TEXTURE(kind, 0));
    const int wrap = texture.isClamped ? aiTextureMapMode_Clamp : aiTextureMapMode_Wrap;
    material.AddProperty(&wrap, 1, AI_MATKEY_MAPPINGMODE_U(kind, 0));
    material.AddProperty(&wrap, 1, AI_MATKEY_MAPPINGMODE_V(kind, 0));
    aiUVTransform transform;
    transform.mTranslation = {float(texture.offset.x), float(texture.offset.y)};
    transform.mScaling = {float(texture.scale.x), float(texture.scale.y)};
    material.AddProperty(&transform, 1, AI_MATKEY_UVTRANSFORM(kind, 0));
}

aiMaterial* makeMaterial(const Look& look) {
    auto* material = new aiMaterial;
    const auto addColor = [&](const Vec3f& color, auto... key) {
        const aiColor3D value(color.r, color.g, color.b);
        material->AddProperty(&value, 1, key...);
    };
    const auto addNumber = [&](std::optional<double> number, auto... key) {
        if (const auto value = float(number.value_or(0)); number)
            material->AddProperty(&value, 1, key...);
    };
    const aiString name(look.name);
    material->AddProperty(&name, AI_MATKEY_NAME);
    addColor(look.diffuse, AI_MATKEY_COLOR_DIFFUSE);
    addColor(look.specular, AI_MATKEY_COLOR_SPECULAR);
    addColor(look.glow, AI_MATKEY_COLOR_EMISSIVE);
    addNumber(look.shininess, AI_MATKEY_SHININESS);
    addNumber(look.opacity, AI_MATKEY_OPACITY);
    addNumber(look.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
    addNumber(look.metallic, AI_MATKEY_METALLIC_FACTOR);
    for (const auto& [map, texture] : look.maps)
        addTexture(*material, kindOf(map), texture);
    return material;
}

/// Zero unless the group lies far away for its size, and either has a survey's coordinates or loses digits that show.
/// Then whole numbers that a float holds exactly, since Assimp keeps a node's position in those.
Vec3 originOf(const Group& group, const Model& model) {
    Bounds bounds;
    double loss = 0;
    for (const Patch& patch : group.patches) {
        for (const Corner& corner : patch.corners) {
            if (const Vec3& position = model.positions[corner.position]; length(position) < Range{}.max) {
                bounds.add(position);
                loss = std::max(loss, largest(abs(position - Vec3(Vec3f(position)))));
            }
        }
    }
    const double away = largest(abs(bounds.centre()));
    const double size = largest(bounds.size());
    const bool isFar = away > size && (away > 1e5 || loss > (size > 0 ? std::min(1e-3, 1e-4 * size) : 1e-3));
    return isFar && !bounds.isEmpty() ? Vec3(Vec3f(round(bounds.centre()))) : Vec3(0);
}

class MeshMaker {
public:
    explicit MeshMaker(const Model& model) : model_(model), latestVertices_(model.positions.size(), absent) {}

    aiMesh* make(const Patch& patch, const Vec3& origin) {
        vertices_.clear();
        auto* mesh = new aiMesh;
        mesh->mMaterialIndex = std::min(patch.look, countOf(model_.looks));
        mesh->mNumFaces = countOf(patch.faceSizes);
        mesh->mFaces = new aiFace[mesh->mNumFaces];
        const Corner* corner = patch.corners.data();
        for (unsigned index = 0; index < mesh->mNumFaces; ++index) {
            aiFace& face = mesh->mFaces[index];
            face.mNumIndices = patch.faceSizes[index];
            face.mIndices = arrayOf<unsigned>(face.mNumIndices, [&](std::size_t at) { return vertexFor(corner[at]); });
            corner += face.mNumIndices;
        }

        mesh->mNumVertices = countOf(vertices_);
        mesh->mVertices = gather(&Corner::position, aiVector3D(),
                                 [&](std::size_t at) { return toAssimp(model_.positions[at] - origin); });
        mesh->mNormals =
            gather(&Corner::normal, aiVector3D(), [&](std::size_t at) { return toAssimp(model_.normals[at]); });
        mesh->mTextureCoords[0] =
            gather(&Corner::uv, aiVector3D(), [&](std::size_t at) { return toAssimp({model_.uvs[at], 0}); });
        mesh->mNumUVComponents[0] = 2;
        mesh->mColors[0] = gather(&Corner::color, aiColor4D(1), [&](std::size_t at) {
            const Vec4f& color = model_.colors[at];
            return aiColor4D(color.r, color.g, color.b, color.a);
        });
        return mesh;
    }

private:
    /// Shares most vertices, which saves memory. Welding finds the rest.
    unsigned vertexFor(const Corner& corner) {
        std::uint32_t& latest = latestVertices_[corner.position];
        if (latest >= vertices_.size() || vertices_[latest] != corner) {
            latest = countOf(vertices_);
            vertices_.push_back(corner);
        }
        return latest;
    }

    /// None if no vertex has an entry.
    template <class T>
    T* gather(std::uint32_t Corner::* index, const T& fallback, const auto& entryAt) const {
        if (std::ranges::all_of(vertices_, [&](const Corner& vertex) { return vertex.*index == absent; }))
            return nullptr;
        return arrayOf<T>(vertices_.size(), [&](std::size_t vertex) {
            const std::uint32_t at = vertices_[vertex].*index;
            return at == absent ? fallback : entryAt(at);
        });
    }

    const Model& model_;
    std::vector<std::uint32_t> latestVertices_; // For each position.
    std::vector<Corner> vertices_;
};

} // namespace

void fillScene(aiScene& scene, const Model& model) {
    // The last is for faces without a material.
    scene.mMaterials = arrayOf<aiMaterial*>(model.looks.size() + 1, [&](std::size_t look) {
        return makeMaterial(look < model.looks.size() ? model.looks[look] : Look());
    });
    scene.mNumMaterials = countOf(model.looks) + 1;
    scene.mMetaData = new aiMetadata;
    scene.mMetaData->Add(AI_METADATA_SOURCE_GENERATOR, aiString(model.generator));

    MeshMaker maker(model);
    std::vector<aiMesh*> meshes;
    std::vector<aiNode*> nodes;
    for (const Group& group : model.groups) {
        aiNode* node = nodes.emplace_back(new aiNode(group.name));
        const Vec3 origin = originOf(group, model);
        aiMatrix4x4::Translation(toAssimp(origin), node->mTransformation);
        node->mNumMeshes = countOf(group.patches);
        node->mMeshes = arrayOf<unsigned>(group.patches.size(), [&](std::size_t patch) {
            meshes.push_back(maker.make(group.patches[patch], origin));
            return countOf(meshes) - 1;
        });
    }
    scene.mRootNode = new aiNode;
    scene.mRootNode->addChildren(countOf(nodes), nodes.data());
    scene.mMeshes = arrayOf<aiMesh*>(meshes.size(), [&](std::size_t mesh) { return meshes[mesh]; });
    scene.mNumMeshes = countOf(meshes);
}

} // namespace orrery::assimp
