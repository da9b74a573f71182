#include "engine/io/importer/assimp/nodes.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/meshes.h"
#include "engine/io/importer/assimp/optics.h"
#include "engine/scene/attributes/look.h"

#include <algorithm>
#include <map>
#include <utility>

namespace orrery::assimp {
namespace {

class NodeMaker {
public:
    NodeMaker(ModelDraft& draft, const Tree& tree, const Source& source)
        : draft_(draft), items_(tree.items), source_(source), made_(items_.size(), {draft.top()}),
          isBare_(isBareMesh(tree)) {}

    std::vector<Made> make(double metresPerUnit) {
        const std::vector<double> reaches = source_.model.HasLights() ? distancesToMeshes() : std::vector<double>();
        for (std::size_t index = 1; index < items_.size() && !isBare_; ++index) {
            const Item& item = items_[index];
            if (item.isHelper)
                continue;
            Node node = item.camera  ? makeCamera(*item.camera, source_)
                        : item.light ? makeLight(*item.light, source_, reaches[index] * metresPerUnit)
                                     : Node();
            node.name = item.name.empty() && !item.meshes.empty() ? nameOf(meshAt(item.meshes[0])) : item.name;
            if (node.type == NodeType::Mob)
                node.set(attr::bone, item.isBone);
            setTransform(node, restTransform(item));
            made_[index].node = draft_.addNode(std::move(node), made_[item.parent].node);
            byKey_[item.key].push_back(index);
        }
        for (std::size_t index = 1; index < items_.size(); ++index) {
            draft_.report(0.6 + 0.3 * double(index) / double(items_.size()), "Reading meshes");
            if (!items_[index].meshes.empty())
                made_[index].morphs = draft_.addMesh(made_[index].node, partsOf(index));
        }
        return std::move(made_);
    }

private:
    /// A file that is one mesh with no name and no place needs no node but the top mob.
    static bool isBareMesh(const Tree& tree) {
        const auto isNode = [](const Item& item) { return !item.isHelper; };
        const auto only = std::find_if(tree.items.begin() + 1, tree.items.end(), isNode);
        return std::ranges::count_if(tree.items, isNode) == 2 && only->name.empty() && !only->camera && !only->light &&
               !only->isBone && !tree.isAnimated(*only) && restOf(only->chain) == Mat4(1);
    }

    /// From each item to the middle of the model, and at least the model's radius.
    std::vector<double> distancesToMeshes() const {
        std::vector<Mat4> places(items_.size(), Mat4(1));
        Bounds bounds;
        for (std::size_t index = 1; index < items_.size(); ++index) {
            const Item& item = items_[index];
            places[index] = places[item.parent] * restOf(item.chain);
            const Mat4 place = places[index] * item.inner * item.geometric;
            for (const unsigned mesh : item.meshes)
                for (const aiVector3D& vertex : listOf(meshAt(mesh).mVertices, meshAt(mesh).mNumVertices))
                    bounds.add(Vec3(place * Vec4(fromAssimp(vertex), 1)));
        }
        if (bounds.isEmpty())
            bounds.add(Vec3(0));
        std::vector<double> distances;
        for (const Mat4& place : places)
            distances.push_back(std::max(distance(Vec3(place[3]), bounds.centre()), bounds.radius()));
        return distances;
    }

    const aiMesh& meshAt(unsigned index) const { return *source_.model.mMeshes[index]; }

    /// Only in glTF does a mesh have a name where its node has none.
    std::string nameOf(const aiMesh& mesh) const {
        const std::string name = mesh.mName.C_Str();
        return source_.format == Format::Gltf && !name.empty() && !name.starts_with("meshes[") ? name : "Mesh";
    }

    const aiMaterial* materialOf(const aiMesh& mesh) const {
        return mesh.mMaterialIndex < source_.model.mNumMaterials ? source_.model.mMaterials[mesh.mMaterialIndex]
                                                                 : nullptr;
    }

    std::vector<MeshPart> partsOf(std::size_t index) {
        const Item& item = items_[index];
        std::vector<MeshPart> parts;
        for (const unsigned mesh : item.meshes) {
            for (MeshPart part : sharedParts(mesh, item.inner * item.geometric)) {
                bind(part.skin, meshAt(mesh), index);
                parts.push_back(std::move(part));
            }
        }
        return parts;
    }

    const std::vector<MeshPart>& sharedParts(unsigned index, const Mat4& placement) {
        auto& versions = meshes_[index];
        if (const auto known = std::ranges::find(versions, placement, &Version::placement); known != versions.end())
            return known->parts;
        const aiMaterial* material = materialOf(meshAt(index));
        const UvLayout layout = material ? uvLayoutOf(*material) : UvLayout();
        std::vector<MeshPart> parts = convertMesh(meshAt(index), source_, placement, layout);
        for (const std::string& warning : leftoversOf(meshAt(index), layout))
            draft_.warn(warning);
        for (MeshPart& part : parts) {
            if (!material || (isStandIn(*material) && !part.colors.empty()))
                continue;
            if (!materials_.contains(material))
                materials_[material] = draft_.builder().add(convertMaterial(*material, source_, draft_));
            part.material = materials_[material];
            part.name = isStandIn(*material) ? "" : draft_.builder().edit(part.material).name;
        }
        return versions.emplace_back(placement, std::move(parts)).parts;
    }

    void bind(PartSkin& skin, const aiMesh& mesh, std::size_t index) {
        for (const aiBone* bone : listOf(mesh.mBones, mesh.mNumBones)) {
            const auto named = byKey_.find(bone->mName.C_Str());
            if (named == byKey_.end()) {
                draft_.warn(fmt::format("the bone \"{}\" is not in the file, so its vertices stay with their mesh",
                                        cleanName(bone->mName.C_Str())));
                skin.bones.push_back(made_[index].node);
                skin.binds.emplace_back(1);
                continue;
            }
            // Of several skeletons with the same names, the mesh belongs to the one that it is most closely related to.
            const std::size_t nearest =
                std::ranges::max(named->second, {}, [&](std::size_t other) { return commonAncestor(index, other); });
            skin.bones.push_back(made_[nearest].node);
            skin.binds.push_back(items_[nearest].inner * fromAssimp(bone->mOffsetMatrix) *
                                 inverse(items_[index].inner));
        }
    }

    std::size_t commonAncestor(std::size_t a, std::size_t b) const {
        while (a != b)
            (a > b ? a : b) = items_[std::max(a, b)].parent;
        return a;
    }

    /// A mesh as one transform has moved it.
    struct Version {
        Mat4 placement;
        std::vector<MeshPart> parts;
    };

    ModelDraft& draft_;
    const std::vector<Item>& items_;
    const Source& source_;
    std::vector<Made> made_;
    bool isBare_;
    std::map<std::string, std::vector<std::size_t>> byKey_;
    std::map<unsigned, std::vector<Version>> meshes_;
    std::map<const aiMaterial*, MaterialId> materials_;
};

} // namespace

std::vector<Made> addNodes(ModelDraft& draft, const Tree& tree, const Source& source, double metresPerUnit) {
    return NodeMaker(draft, tree, source).make(metresPerUnit);
}

} // namespace orrery::assimp
