#include "engine/io/importer/assimp/tree.h"

#include "engine/core/placement.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/dialects/takes.h"
#include "engine/io/importer/assimp/optics.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery::assimp {
namespace {

/// Whether Assimp has invented the name, and with it the node if that holds nothing.
bool isMadeUp(std::string_view name) {
    const auto starts = [&](std::string_view start) { return name.starts_with(start); };
    return name.empty() || name == "defaultobject" || name.find(pivotMark) != std::string_view::npos ||
           (starts("<") && name.ends_with('>')) ||
           std::ranges::any_of(std::array{"$", "Pivot-", "Pivot:", "3DSMesh_", "nodes[", "meshes["}, starts);
}

void addItems(Tree& tree, const Source& source) {
    std::set<std::string> keys;
    tree.items = {Item{}, Item{.node = source.model.mRootNode}};
    for (std::size_t index = 1; index < tree.items.size(); ++index) {
        const aiNode& node = *tree.items[index].node;
        for (const aiNode* child : listOf(node.mChildren, node.mNumChildren))
            if (child)
                tree.items.push_back({.node = child, .parent = index});

        Item& item = tree.items[index];
        item.key = node.mName.C_Str();
        item.name = isMadeUp(item.key) ? "" : item.key;
        // Only in Collada are nodes of one name instances of one node.
        const bool takesMotions = keys.insert(item.key).second || source.format == Format::Collada;
        item.chain = {{fromAssimp(node.mTransformation), takesMotions ? item.key : ""}};
        for (const unsigned mesh : listOf(node.mMeshes, node.mNumMeshes))
            if (mesh < source.model.mNumMeshes)
                item.meshes.push_back(mesh);
    }
    if (tree.items.size() == 2 && tree.items[1].meshes.empty() &&
        source.format != Format::Gltf) // Assimp forgot to place them.
        for (unsigned mesh = 0; mesh < source.model.mNumMeshes; ++mesh)
            tree.items[1].meshes.push_back(mesh);
}

/// Each goes to the first item of its name that has none yet, or else to a new one.
template <class Optic>
void handOut(Tree& tree, std::span<Optic*> optics, std::optional<Optic> Item::* member) {
    for (const Optic* optic : optics) {
        const std::string key = optic->mName.C_Str();
        auto item = std::find_if(tree.items.begin() + 1, tree.items.end(),
                                 [&](const Item& other) { return other.key == key && !other.camera && !other.light; });
        if (item == tree.items.end())
            item = tree.items.insert(item, {.key = key, .name = key, .parent = 1, .chain = {Multiplier{}}});
        (*item).*member = *optic;
    }
}

void markBones(Tree& tree, const Source& source) {
    std::set<std::string> bones;
    for (const aiMesh* mesh : listOf(source.model.mMeshes, source.model.mNumMeshes))
        for (const aiBone* bone : listOf(mesh->mBones, mesh->mNumBones))
            bones.insert(bone->mName.C_Str());
    const bool isCapture = source.format == Format::Bvh || source.format == Format::Csm;
    for (Item& item : std::span(tree.items).subspan(1)) {
        const bool continuesSkeleton = isCapture || tree.items[item.parent].isBone;
        item.isBone = bones.contains(item.key) || (continuesSkeleton && item.holdsNothing() && !item.name.empty());
    }
}

/// An end site gives the last bone of a limb its length, if it has any.
void tidyEndSites(Tree& tree) {
    for (Item& item : tree.items) {
        if (item.key.starts_with("EndSite_")) {
            item.name = tree.items[item.parent].name + " end";
            item.isHelper = restOf(item.chain) == Mat4(1);
        }
    }
}

void markHelpers(Tree& tree, const Source& source) {
    Item& root = tree.items[1];
    const bool rootIsTheFiles = source.format == Format::Gltf ? root.key != "ROOT" : tree.isAnimated(root);
    if (!rootIsTheFiles && !root.isBone && !root.camera && !root.light)
        root.name.clear();
    for (Item& item : std::span(tree.items).subspan(1)) {
        const bool isTarget = item.key.ends_with(".Target") && item.node && item.node->mNumChildren == 0;
        // These two formats have groups without names of their own.
        const bool isAssimps =
            source.format == Format::Fbx || source.format == Format::Gltf
                ? (&item == &root && !rootIsTheFiles) || item.key.find(pivotMark) != std::string::npos
                : item.name.empty();
        item.isHelper = item.holdsNothing() && !item.isBone && (isAssimps || isTarget);
    }
    if (source.format == Format::Bvh)
        tidyEndSites(tree);
}

/// What is left of the matrix once a position, a rotation and a scale are taken out.
Mat4 shearOf(const Mat4& matrix) {
    const Transform parts = decompose(matrix);
    const Mat3 shear = inverse(mat3_cast(parts.rotation) * diagonal(parts.scale)) * Mat3(matrix);
    const Vec3 slants(shear[1].x, shear[2].x, shear[2].y);
    return isFinite(slants) && largest(abs(slants)) > 1e-4 ? Mat4(shear) : Mat4(1);
}

} // namespace

Item* Tree::find(std::string_view key) {
    const auto found = std::find_if(items.begin() + 1, items.end(), [&](const Item& item) { return item.key == key; });
    return found == items.end() ? nullptr : &*found;
}

bool Tree::isAnimated(const Multiplier& link) const {
    return !link.key.empty() &&
           std::ranges::any_of(takes, [&](const Take& take) { return take.motions.contains(link.key); });
}

bool Tree::isAnimated(const Item& item) const {
    return item.aim || std::ranges::any_of(item.chain, [&](const Multiplier& link) { return isAnimated(link); });
}

Mat4 restOf(const Chain& chain) {
    Mat4 product(1);
    for (const Multiplier& link : chain)
        product *= link.rest;
    return product;
}

Tree readTree(const Source& source) {
    Tree tree{.takes = readTakes(source)};
    addItems(tree, source);
    handOut(tree, listOf(source.model.mCameras, source.model.mNumCameras), &Item::camera);
    handOut(tree, listOf(source.model.mLights, source.model.mNumLights), &Item::light);
    markBones(tree, source);
    markHelpers(tree, source);
    return tree;
}

void dissolveHelpers(Tree& tree) {
    for (Item& item : tree.items) {
        if (const Item& parent = tree.items[item.parent]; parent.isHelper) {
            item.chain.insert(item.chain.begin(), parent.chain.begin(), parent.chain.end());
            item.parent = parent.parent;
        }
    }
}

void settleFrames(Tree& tree) {
    for (Item& item : std::span(tree.items).subspan(1)) {
        if (item.isHelper)
            continue;
        const Multiplier outer{tree.items[item.parent].inner};
        item.chain.insert(item.chain.begin(), outer);
        if (item.aim)
            item.aim->target.insert(item.aim->target.begin(), outer);

        Mat4 own = opticFrame(item);
        if (!tree.isAnimated(item))
            own *= inverse(shearOf(restOf(item.chain) * own));
        item.chain.push_back({own});
        item.inner = inverse(own);
    }
}

} // namespace orrery::assimp
