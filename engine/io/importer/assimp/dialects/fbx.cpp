#include "engine/core/placement.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/dialects/dialects.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::assimp {
namespace {

/// The factors of a node's transform, from the outermost.
constexpr std::array factorNames{"Translation",  "RotationOffset", "RotationPivot",        "PreRotation",
                                 "Rotation",     "PostRotation",   "RotationPivotInverse", "ScalingOffset",
                                 "ScalingPivot", "Scaling",        "ScalingPivotInverse"};

std::string factorKey(const Item& item, std::string_view factor) {
    return (item.key + std::string(pivotMark)).append(factor);
}

/// Assimp makes a node of each factor that is not the identity.
Mat4 factorOf(const Item& item, std::string_view factor) {
    const std::string key = factorKey(item, factor);
    for (const aiNode* node = item.node->mParent; node; node = node->mParent) {
        const std::string_view name = node->mName.C_Str();
        if (name == key)
            return fromAssimp(node->mTransformation);
        if (name.find(pivotMark) == std::string_view::npos || name.ends_with("GeometricTranslationInverse") ||
            name.ends_with("GeometricRotationInverse") || name.ends_with("GeometricScalingInverse"))
            break;
    }
    return Mat4(1);
}

/// Keys on the node itself stand for all its factors, but have the post-rotation the wrong way round.
void correctPostRotation(Tree& tree, const std::string& key, const Mat4& postRotation) {
    const Quat turn = decompose(postRotation).rotation;
    for (Take& take : tree.takes)
        if (const auto motion = take.motions.find(key); motion != take.motions.end())
            for (Key& rotation : motion->second.rotation.keys.edit())
                rotation.value = valueAs<Quat>(rotation.value) * turn * turn;
}

void rebuildChain(Tree& tree, Item& item) {
    const Multiplier own = item.chain.back();
    Chain chain;
    for (const char* factor : factorNames)
        chain.push_back({factorOf(item, factor), own.key.empty() ? "" : factorKey(item, factor)});
    chain.push_back(own);
    if (tree.isAnimated(own)) {
        correctPostRotation(tree, own.key, factorOf(item, "PostRotation"));
        chain = {{restOf(chain), own.key}};
    }
    item.chain = std::move(chain);
    item.geometric = factorOf(item, "GeometricTranslation") * factorOf(item, "GeometricRotation") *
                     factorOf(item, "GeometricScaling");
}

/// Assimp tells only which nodes are mere groups. Where two others that hold nothing are joined, they are bones.
void markLimbs(Tree& tree) {
    const auto isLimb = [](const Item& item) {
        bool isGroup = true;
        return !item.isHelper && item.holdsNothing() && item.node && item.node->mMetaData &&
               item.node->mMetaData->Get("IsNull", isGroup) && !isGroup;
    };
    for (Item& item : tree.items)
        if (Item& parent = tree.items[item.parent]; isLimb(item) && isLimb(parent))
            item.isBone = parent.isBone = true;
}

} // namespace

void correctFbx(Tree& tree, const Vec3& up) {
    for (Item& item : tree.items)
        if (item.node && !item.isHelper)
            rebuildChain(tree, item);
    for (Item& item : tree.items) {
        const Item* target = item.camera || item.light ? tree.find(item.key + ".Target") : nullptr;
        if (target && target->parent == 0 && item.parent == 0)
            item.aim = Aim{target->chain, up};
    }
    markLimbs(tree);
}

} // namespace orrery::assimp
