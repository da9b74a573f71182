#include "engine/io/importer/assimp/losses.h"

#include "engine/core/text.h"
#include "engine/io/importer/assimp/conversions.h"

#include <algorithm>
#include <limits>

namespace orrery::assimp {
namespace {

/// Between neighbouring floats, if a mesh lies so far away that this shows. Otherwise 0.
double visibleStep(const Bounds& bounds) {
    const double step = largest(max(abs(bounds.min), abs(bounds.max))) * std::numeric_limits<float>::epsilon();
    const double size = largest(bounds.size());
    return size > 0 && step > 1e-6 * size && step > std::min(0.1, 1e-3 * size) ? step : 0;
}

bool isUsable(const aiVector3D& vertex) {
    return length(fromAssimp(vertex)) < Range{}.max;
}

struct Tally {
    std::size_t whole = 0;
    std::size_t broken = 0;
    double coarsestStep = 0;

    /// A mesh without faces is its points.
    void add(const aiMesh& mesh) {
        const auto vertices = listOf(mesh.mVertices, mesh.mNumVertices);
        const auto exists = [&](unsigned at) { return at < vertices.size() && isUsable(vertices[at]); };
        for (const aiFace& face : listOf(mesh.mFaces, mesh.mNumFaces))
            ++(std::ranges::all_of(listOf(face.mIndices, face.mNumIndices), exists) ? whole : broken);
        Bounds bounds;
        for (const aiVector3D& vertex : vertices) {
            if (isUsable(vertex))
                bounds.add(fromAssimp(vertex));
            if (!mesh.HasFaces())
                ++(isUsable(vertex) ? whole : broken);
        }
        coarsestStep = std::max(coarsestStep, visibleStep(bounds));
    }
};

bool hasGarbledName(const aiScene& model) {
    const auto isGarbled = [](const aiString& name) { return !QByteArrayView(name.C_Str()).isValidUtf8(); };
    for (std::vector<const aiNode*> open{model.mRootNode}; !open.empty();) {
        const aiNode* node = open.back();
        open.pop_back();
        if (node && isGarbled(node->mName))
            return true;
        if (node)
            std::ranges::copy(listOf(node->mChildren, node->mNumChildren), std::back_inserter(open));
    }
    return std::ranges::any_of(listOf(model.mMaterials, model.mNumMaterials), isGarbled, &aiMaterial::GetName) ||
           std::ranges::any_of(listOf(model.mAnimations, model.mNumAnimations), isGarbled, &aiAnimation::mName);
}

} // namespace

Status checkLosses(ModelDraft& draft, const Source& source) {
    const aiScene& model = source.model;
    Tally tally;
    for (const aiMesh* mesh : listOf(model.mMeshes, model.mNumMeshes))
        tally.add(*mesh);
    if (tally.whole == 0 && model.HasMeshes() && !model.HasCameras() && !model.HasLights() && !model.HasAnimations())
        return fail("none of its meshes has a usable face, line or point");
    if (tally.broken > 0)
        draft.warn(fmt::format("{} left out, for a vertex that is missing or is not a usable number",
                               formatCount(tally.broken, "face or point is", "faces or points are")));
    if (tally.coarsestStep > 0)
        draft.warn(fmt::format("it lies so far from its origin that its vertices are rounded, to steps of up to {:.1g} "
                               "of its units; move it there before exporting, or export it as OBJ or PLY",
                               tally.coarsestStep));
    if (hasGarbledName(model)) // In a binary format.
        draft.warn(fmt::format("names in \"{}\" are garbled, since they are not UTF-8",
                               draft.file().fileName().toStdString()));
    return {};
}

} // namespace orrery::assimp
