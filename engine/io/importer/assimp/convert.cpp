#include "engine/io/importer/assimp/convert.h"

#include "engine/core/placement.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/materials.h"
#include "engine/scene/scene_builder.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace orrery {
namespace {

constexpr double assumedTicksPerSecond = 25;

/// Assimp leaves an FBX file in its own units and axes.
Mat4 fbxCorrection(const aiScene& model) {
    const aiMetadata* metadata = model.mMetaData;
    float centimetres = 1;
    double wideCentimetres = 1;
    if (!metadata ||
        !(metadata->Get("UnitScaleFactor", centimetres) || metadata->Get("UnitScaleFactor", wideCentimetres)))
        return Mat4(1);
    Mat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = row;
        int sign = 1;
        metadata->Get(name, axis);
        metadata->Get(name + "Sign", sign);
        axes[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    const double metres = widen(centimetres) * wideCentimetres / 100;
    return Mat4((determinant(axes) == 0 ? Mat3(1) : axes) * (metres > 0 ? metres : 1));
}

void setTransform(Node& node, const Mat4& matrix) {
    const auto tidy = [](const Vec3& vector) {
        return fromAssimp(aiVector3D(float(vector.x), float(vector.y), float(vector.z)));
    };
    const Transform transform = decompose(matrix);
    node.set(attr::position, transform.position);
    node.set(attr::rotation, round(eulerFromQuat(transform.rotation) * 1e4) / 1e4);
    node.set(attr::scale, largest(abs(transform.scale - 1.0)) < 1e-5 ? Vec3(1) : tidy(transform.scale));
}

template <class Item>
SharedArray<Item> convertVectors(const aiVector3D* vectors, unsigned count) {
    std::vector<Item> items;
    for (const aiVector3D& vector : listOf(vectors, count)) {
        const Vec3f item(vector.x, vector.y, vector.z);
        items.emplace_back(isFinite(item) ? item : Vec3f(0));
    }
    return SharedArray<Item>(std::move(items));
}

MeshData convertMesh(const aiMesh& mesh) {
    std::vector<Triangle> triangles;
    for (const aiFace& face : listOf(mesh.mFaces, mesh.mNumFaces)) {
        const auto corners = listOf(face.mIndices, face.mNumIndices);
        if (corners.size() == 3 && std::ranges::max(corners) < mesh.mNumVertices)
            triangles.emplace_back(corners[0], corners[1], corners[2]);
    }
    return {convertVectors<Vec3f>(mesh.mVertices, mesh.mNumVertices), Triangles(std::move(triangles)),
            convertVectors<Vec3f>(mesh.mNormals, mesh.mNumVertices),
            convertVectors<Vec2f>(mesh.mTextureCoords[0], mesh.mNumVertices)};
}

/// A channel that never changes becomes a plain value.
template <class Source>
void addKeys(Node& node, const AttributeInfo& attribute, std::span<Source> keys, double ticksPerSecond) {
    if (keys.empty())
        return;
    if (std::ranges::all_of(keys, [&](const Source& key) { return key.mValue == keys.front().mValue; }))
        return node.set(attribute, fromAssimp(keys.front().mValue));
    for (const Source& key : keys)
        node.editTrack(attribute).put({key.mTime / ticksPerSecond, fromAssimp(key.mValue)});
}

class Converter {
public:
    Converter(const aiScene& model, const QFileInfo& file) : model_(model), file_(file) {}

    Result<LoadedScene> convert() {
        for (const aiMesh* mesh : listOf(model_.mMeshes, model_.mNumMeshes))
            meshes_.push_back(convertMesh(*mesh));
        if (std::ranges::any_of(meshes_, [](const MeshData& mesh) { return mesh.triangles.empty(); }))
            warnings_.emplace_back("points and lines are left out: only triangles are imported");
        addNodes();
        addAnimations();
        warnOfWhatIsLost();
        if (!hasShapes_ && named_.size() <= 1)
            return fail("it holds no triangles");
        return draft_.freeze().map([&](const Scene& scene) { return LoadedScene{scene, warnings_}; });
    }

private:
    /// The top mob has the file's name and no transform, so that placing it means what it says.
    void addNodes() {
        const std::string stem = file_.completeBaseName().toStdString();
        const NodeId top = draft_.add(Node(stem.empty() ? "Model" : stem));
        std::vector<std::pair<const aiNode*, NodeId>> pending{{model_.mRootNode, top}};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const auto [source, parent] = pending[next];
            const bool isRoot = next == 0;
            const Mat4 matrix = (isRoot ? fbxCorrection(model_) : Mat4(1)) * fromAssimp(source->mTransformation);
            const bool isMereWrapper = isRoot && matrix == Mat4(1) && !isAnimated(*source);
            const NodeId id = isMereWrapper ? top : addNode(*source, matrix, parent);
            named_.emplace(source->mName.C_Str(), id);
            addMeshes(*source, id);
            for (const aiNode* child : listOf(source->mChildren, source->mNumChildren))
                pending.emplace_back(child, id);
        }
    }

    NodeId addNode(const aiNode& source, const Mat4& matrix, NodeId parent) {
        std::string name = fromAssimp(source.mName);
        if (name.starts_with("nodes[")) // Assimp's stand-in for a glTF node without a name.
            name = source.mNumMeshes > 0 ? meshName(source.mMeshes[0]) : "";
        Node node(name.empty() ? "Node" : name);
        setTransform(node, matrix);
        return draft_.add(std::move(node), parent);
    }

    /// Empty if Assimp made it up.
    std::string meshName(unsigned index) const {
        const std::string name = index < model_.mNumMeshes ? fromAssimp(model_.mMeshes[index]->mName) : "";
        return name.starts_with("meshes[") ? "" : name;
    }

    bool isAnimated(const aiNode& node) const {
        return std::ranges::any_of(listOf(model_.mAnimations, model_.mNumAnimations), [&](const aiAnimation* clip) {
            return std::ranges::count(listOf(clip->mChannels, clip->mNumChannels), node.mName, &aiNodeAnim::mNodeName) >
                   0;
        });
    }

    /// A node with several meshes gets a component for each.
    void addMeshes(const aiNode& source, NodeId id) {
        std::vector<unsigned> drawn;
        for (const unsigned index : listOf(source.mMeshes, source.mNumMeshes))
            if (index < meshes_.size() && !meshes_[index].triangles.empty())
                drawn.push_back(index);
        for (const unsigned index : drawn) {
            const aiMesh& mesh = *model_.mMeshes[index];
            const std::string name = meshName(index);
            Node& node = draft_.edit(drawn.size() == 1 ? id : draft_.add(Node(name.empty() ? "Part" : name), id));
            node.set(attr::component, drawn.size() > 1);
            node.set(attr::shapeType, toValue(ShapeType::Mesh));
            node.set(attr::shapeVertices, meshes_[index].vertices);
            node.set(attr::shapeTriangles, meshes_[index].triangles);
            node.set(attr::shapeNormals, meshes_[index].normals);
            node.set(attr::shapeUvs, meshes_[index].uvs);
            if (mesh.mMaterialIndex < model_.mNumMaterials)
                node.set(attr::material, numberOf(materialFor(mesh.mMaterialIndex)));
            hasShapes_ = true;
        }
    }

    MaterialId materialFor(unsigned index) {
        if (!materials_.contains(index))
            materials_[index] = draft_.add(convertMaterial(*model_.mMaterials[index], model_, file_, warnings_));
        return materials_[index];
    }

    /// Exporters often write a clip for each object, so every clip plays that moves no node of an earlier one.
    void addAnimations() {
        std::set<std::string> moved;
        std::size_t leftOut = 0;
        double end = 0;
        for (const aiAnimation* clip : listOf(model_.mAnimations, model_.mNumAnimations)) {
            const auto channels = listOf(clip->mChannels, clip->mNumChannels);
            if (std::ranges::any_of(
                    channels, [&](const aiNodeAnim* channel) { return moved.contains(channel->mNodeName.C_Str()); })) {
                ++leftOut;
                continue;
            }
            for (const aiNodeAnim* channel : channels) {
                moved.insert(channel->mNodeName.C_Str());
                end = std::max(end, addChannel(*channel, clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond
                                                                                   : assumedTicksPerSecond));
            }
        }
        if (end > 0)
            draft_.settings().set(attr::duration, std::clamp(end, attr::duration.range.min, attr::duration.range.max));
        if (leftOut > 0)
            warnings_.push_back(
                fmt::format("left out {} of its {} animation clips, for moving the same nodes as an earlier one",
                            leftOut, model_.mNumAnimations));
    }

    void warnOfWhatIsLost() {
        const auto anyMesh = [&](const auto& has) {
            return std::ranges::any_of(listOf(model_.mMeshes, model_.mNumMeshes), has);
        };
        if (anyMesh(&aiMesh::HasBones))
            warnings_.emplace_back("skinned meshes stay in their bind pose");
        if (anyMesh([](const aiMesh* mesh) { return mesh->mNumAnimMeshes > 0; }))
            warnings_.emplace_back("morph targets are left out");
        if (anyMesh([](const aiMesh* mesh) { return mesh->HasVertexColors(0); }))
            warnings_.emplace_back("vertex colours are left out");
        if (model_.HasCameras() || model_.HasLights())
            warnings_.emplace_back("cameras and lights become empty groups");
    }

    /// Returns the time of its last key.
    double addChannel(const aiNodeAnim& channel, double ticksPerSecond) {
        const auto target = named_.find(channel.mNodeName.C_Str());
        if (target == named_.end())
            return 0;
        Node& node = draft_.edit(target->second);
        addKeys(node, attr::position, listOf(channel.mPositionKeys, channel.mNumPositionKeys), ticksPerSecond);
        addKeys(node, attr::rotation, listOf(channel.mRotationKeys, channel.mNumRotationKeys), ticksPerSecond);
        addKeys(node, attr::scale, listOf(channel.mScalingKeys, channel.mNumScalingKeys), ticksPerSecond);
        double end = 0;
        for (const Track& track : node.tracks)
            end = std::max(end, track.keys.back().time);
        return end;
    }

    const aiScene& model_;
    const QFileInfo& file_;
    SceneBuilder draft_;
    std::vector<MeshData> meshes_;
    std::map<unsigned, MaterialId> materials_;
    std::map<std::string, NodeId> named_;
    bool hasShapes_ = false;
    Warnings warnings_;
};

} // namespace

Result<LoadedScene> convertWithAssimp(const QFileInfo& file) {
    Assimp::Importer importer;
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 60);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const aiScene* model = importer.ReadFile(QFile::encodeName(file.filePath()).toStdString(),
                                             aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                                                 aiProcess_SortByPType | aiProcess_GenUVCoords | aiProcess_FlipUVs);
    if (model && model->mRootNode)
        return Converter(*model, file).convert();
    if (!importer.IsExtensionSupported(file.suffix().toStdString()))
        return fail("it is neither an .orrery scene nor a model in a known format");
    const std::string_view cause = importer.GetErrorString();
    return fail("{}", cause.empty() ? "its reader gave up without saying why; the file may be damaged" : cause);
}

} // namespace orrery
