#include "engine/io/importer/assimp/meshes.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/welding.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::assimp {
namespace {

/// Not for NaN either.
bool isInRange(const auto& vector) {
    return length(vector) < Range{}.max;
}

/// Those that become a part's two lists of UVs.
std::array<unsigned, 2> keptChannels(const aiMesh& mesh, const UvLayout& layout) {
    const unsigned first = mesh.HasTextureCoords(layout.channel) ? layout.channel : 0;
    if (layout.occlusionChannel != layout.channel)
        return {first, layout.occlusionChannel};
    return {first, first == 0 ? 1U : 0U};
}

class MeshReader {
public:
    MeshReader(const aiMesh& mesh, const Source& source, const Mat4& placement)
        : mesh_(mesh), source_(source), placement_(placement), turn_(transpose(inverse(Mat3(placement)))) {}

    /// With all the vertices and no faces.
    MeshPart read(const UvLayout& layout) const {
        MeshPart part;
        part.vertices = eachVertex<Vec3f>([&](unsigned at) { return placeOf(at); });
        if (hasUsableNormals())
            part.normals = eachVertex<Vec3f>([&](unsigned at) { return normalOf(mesh_.mNormals[at]); });
        const auto [first, second] = keptChannels(mesh_, layout);
        part.uvs = uvs(first, layout.transform);
        part.secondUvs = uvs(second, {});
        part.colors = colors();
        part.morphs = morphs(!part.normals.empty());
        if (mesh_.HasBones())
            weigh(part.skin);
        return part;
    }

    /// Those of the points, the lines and the triangles.
    std::array<std::vector<unsigned>, 3> corners() const {
        const auto exists = [&](unsigned at) { return at < mesh_.mNumVertices && isInRange(placeOf(at)); };
        std::array<std::vector<unsigned>, 3> lists;
        for (unsigned at = 0; at < mesh_.mNumVertices && !mesh_.HasFaces(); ++at)
            if (exists(at))
                lists[0].push_back(at);
        const bool isMirrored = determinant(placement_) < 0;
        for (const aiFace& face : listOf(mesh_.mFaces, mesh_.mNumFaces)) {
            const auto indices = listOf(face.mIndices, face.mNumIndices);
            if (indices.empty() || indices.size() > 3 || !std::ranges::all_of(indices, exists))
                continue;
            std::vector<unsigned>& list = lists[indices.size() - 1];
            if (isMirrored)
                list.insert(list.end(), indices.rbegin(), indices.rend());
            else
                list.insert(list.end(), indices.begin(), indices.end());
        }
        return lists;
    }

private:
    template <class T>
    SharedArray<T> eachVertex(const auto& entryAt) const {
        std::vector<T> entries;
        entries.reserve(mesh_.mNumVertices);
        for (unsigned at = 0; at < mesh_.mNumVertices; ++at) {
            const T entry(entryAt(at));
            // Adding zero turns −0 into 0, so that the two weld.
            entries.push_back(isInRange(entry) ? entry + 0.0F : T(0));
        }
        return SharedArray<T>(std::move(entries));
    }

    Vec3 placeOf(unsigned at) const { return placement_ * Vec4(fromAssimp(mesh_.mVertices[at]), 1); }
    Vec3 normalOf(const aiVector3D& normal) const { return normalize(turn_ * fromAssimp(normal)); }

    /// Those of STL only repeat what the triangles say.
    bool hasUsableNormals() const {
        const auto normals = listOf(mesh_.mNormals, mesh_.mNumVertices);
        const auto unusable =
            std::ranges::count_if(normals, [&](const aiVector3D& n) { return !isFinite(normalOf(n)); });
        return source_.format != Format::Stl && 20 * unusable < std::ssize(normals);
    }

    TexCoords uvs(unsigned channel, const aiUVTransform& transform) const {
        if (!mesh_.HasTextureCoords(channel))
            return {};
        const float cosine = std::cos(transform.mRotation);
        const float sine = std::sin(transform.mRotation);
        return eachVertex<Vec2f>([&](unsigned at) {
            Vec2f uv(mesh_.mTextureCoords[channel][at].x, mesh_.mTextureCoords[channel][at].y);
            if (sine != 0)
                uv = glm::mat2(cosine, sine, -sine, cosine) * (uv - 0.5F) + 0.5F;
            return Vec2f(uv.x * transform.mScaling.x + transform.mTranslation.x,
                         1 - (uv.y * transform.mScaling.y + transform.mTranslation.y));
        });
    }

    /// Exporters fill an unused list with white or black.
    Quads colors() const {
        const auto all = listOf(mesh_.mColors[0], mesh_.mNumVertices);
        for (const float blank : {0.0F, 1.0F})
            if (std::ranges::all_of(all,
                                    [&](const aiColor4D& c) { return c.r == blank && c.g == blank && c.b == blank; }))
                return {};
        return eachVertex<Vec4f>([&](unsigned at) {
            const Vec4 color = clamp(Vec4(all[at].r, all[at].g, all[at].b, all[at].a), 0.0, 1.0);
            return source_.format == Format::Gltf ? color : convertSRGBToLinear(color);
        });
    }

    std::vector<MorphTarget> morphs(bool hasNormals) const {
        const bool isRelative = mesh_.mMethod == aiMorphingMethod_MORPH_RELATIVE;
        std::vector<MorphTarget> targets;
        for (const aiAnimMesh* shape : listOf(mesh_.mAnimMeshes, mesh_.mNumAnimMeshes)) {
            // For FBX, Assimp says 1 where it has not read the weight.
            const bool isKnown = source_.format != Format::Fbx || shape->mWeight != 1;
            MorphTarget target{.name = shape->mName.C_Str(), .weight = isKnown ? shape->mWeight : 0};
            const bool fits = shape->mNumVertices == mesh_.mNumVertices && shape->HasPositions();
            target.offsets = eachVertex<Vec3f>([&](unsigned at) {
                const aiVector3D from = isRelative ? aiVector3D() : mesh_.mVertices[at];
                return fits ? Mat3(placement_) * fromAssimp(shape->mVertices[at] - from) : Vec3(0);
            });
            const auto normals = listOf(shape->mNormals, shape->mNumVertices);
            if (fits && hasNormals && !isRelative &&
                !std::equal(normals.begin(), normals.end(), mesh_.mNormals,
                            [](auto a, auto b) { return a.Equal(b, 1e-4F); }))
                target.normalOffsets = eachVertex<Vec3f>(
                    [&](unsigned at) { return normalOf(normals[at]) - normalOf(mesh_.mNormals[at]); });
            // The steps of one FBX target come in a row under its name, and the last is the whole way.
            if (source_.format == Format::Fbx && !targets.empty() && targets.back().name == target.name)
                targets.pop_back();
            targets.push_back(std::move(target));
        }
        return targets;
    }

    void weigh(PartSkin& skin) const {
        Influences influences(mesh_.mNumVertices);
        for (unsigned bone = 0; bone < mesh_.mNumBones; ++bone)
            for (const aiVertexWeight& pull : listOf(mesh_.mBones[bone]->mWeights, mesh_.mBones[bone]->mNumWeights))
                influences.add(pull.mVertexId, bone, pull.mWeight);
        skin.sets = influences.sets();
    }

    const aiMesh& mesh_;
    const Source& source_;
    Mat4 placement_;
    Mat3 turn_;
};

} // namespace

std::vector<MeshPart> convertMesh(const aiMesh& mesh, const Source& source, const Mat4& placement,
                                  const UvLayout& layout) {
    if (!mesh.HasPositions())
        return {};
    const MeshReader reader(mesh, source, placement);
    const MeshPart whole = reader.read(layout);
    const auto corners = reader.corners();
    // These formats mean flat faces where they give no normals.
    const bool isFaceted = source.format == Format::Stl || source.format == Format::ThreeMf ||
                           source.format == Format::Amf || source.format == Format::Gltf;
    std::vector<MeshPart> parts;
    for (unsigned perFace = 3; perFace > 0; --perFace)
        if (!corners[perFace - 1].empty())
            parts.push_back(weld(whole, corners[perFace - 1], perFace, whole.normals.empty() && !isFaceted));
    return parts;
}

Warnings leftoversOf(const aiMesh& mesh, const UvLayout& layout) {
    Warnings warnings;
    for (unsigned channel = 0; channel < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++channel)
        if (mesh.HasTextureCoords(channel) && std::ranges::count(keptChannels(mesh, layout), channel) == 0)
            warnings.push_back(fmt::format("UV set {} is left out, since a mesh keeps two", channel + 1));
    for (unsigned set = 1; set < AI_MAX_NUMBER_OF_COLOR_SETS; ++set)
        if (mesh.HasVertexColors(set))
            warnings.push_back(fmt::format("set {} of vertex colours is left out, since a mesh keeps one", set + 1));
    return warnings;
}

} // namespace orrery::assimp
