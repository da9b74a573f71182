#include "engine/world/reshaping.h"

#include "engine/curves/jumps.h"
#include "engine/geometry/skinning.h"

#include <algorithm>

namespace orrery {
namespace {

/// The shapes of a def at one time.
class Posing {
public:
    Posing(const WorldDef& def, std::optional<double> time) : def_(def), time_(time) {}

    bool exists(const Existence& life) const { return !time_ || life.contains(*time_); }

    Mat3 stretchOf(std::size_t transform) const {
        Placement root{.stretch = def_.aboveRoot.empty() ? def_.rootStretch : Mat3(1)};
        for (const TransformDef& above : def_.aboveRoot)
            root = root.child(localOf(above));
        return placeBelow(noIndex, transform, {.stretch = root.stretch}).stretch;
    }

    ColliderRecipe::Source sourceOf(const SourceDef& planned, std::size_t body) const {
        ColliderRecipe::Source source = planned.source;
        if (!source.moves)
            return source;
        source.placement = placeBelow(body, planned.transform);
        if (planned.deformation)
            source.shape.mesh = std::make_shared<const Mesh>(
                MeshData{deformed(*planned.deformation, planned.transform), source.shape.mesh->triangles});
        return source;
    }

private:
    template <class T>
    T valueOf(const Keyed<T>& keyed) const {
        return time_ ? keyed.at(*time_) : keyed.value;
    }

    Transform localOf(const TransformDef& transform) const {
        return {valueOf(transform.position), valueOf(transform.rotation), valueOf(transform.scale)};
    }

    /// Nothing at or above `top` has a say in any bit of it, so a collider that is only carried about stays the same.
    Placement placeBelow(std::size_t top, std::size_t transform, Placement placement = {}) const {
        std::vector<std::size_t> upwards;
        for (; transform != top; transform = def_.transforms[transform].parent)
            upwards.push_back(transform);
        for (; !upwards.empty(); upwards.pop_back())
            placement = placement.child(localOf(def_.transforms[upwards.back()]));
        return placement;
    }

    Points deformed(const DeformationDef& deformation, std::size_t mesh) const {
        std::vector<Vec3f> vertices(deformation.vertices.begin(), deformation.vertices.end());
        for (const MorphDef& morph : deformation.morphs)
            if (const auto weight = static_cast<float>(valueOf(morph.weight)); weight != 0 && exists(morph.life))
                addScaled(vertices, morph.offsets, weight);
        const Placement frame = deformation.bones.empty() ? Placement() : placeBelow(deformation.rig, mesh);
        if (deformation.bones.empty() || frame.isFlat())
            return Points(std::move(vertices));

        const Mat4 intoMesh = inverse(frame.matrix());
        std::vector<BoneMatrix> bones(deformation.bones.size(), BoneMatrix(1));
        for (std::size_t bone = 0; bone < bones.size(); ++bone)
            if (const std::size_t transform = deformation.bones[bone].transform; transform != noIndex)
                bones[bone] =
                    boneMatrix(deformation.binds, bone, intoMesh * placeBelow(deformation.rig, transform).matrix());
        applySkin(vertices, {}, deformation.indices, deformation.weights, bones);
        return Points(std::move(vertices));
    }

    const WorldDef& def_;
    std::optional<double> time_;
};

} // namespace

ColliderRecipe recipeAt(const WorldDef& def, const BodyDef& body, std::optional<double> time) {
    ColliderRecipe recipe = body.collider;
    if (!recipe.isAnimated)
        return recipe;
    const Posing posing(def, time);
    recipe.setBodyStretch(posing.stretchOf(body.transform));
    if (!body.sources.empty())
        recipe.sources.clear();
    for (const SourceDef& source : body.sources)
        if (posing.exists(source.life))
            recipe.sources.push_back(posing.sourceOf(source, body.transform));
    return recipe;
}

std::shared_ptr<const Colliders> collidersAt(const WorldDef& def, std::shared_ptr<const Colliders> known,
                                             std::optional<double> time) {
    std::shared_ptr<Colliders> changed;
    for (const std::size_t index : def.reshaped) {
        const BodyDef& body = def.bodies[index];
        if (const std::int64_t step = def.firstStepFrom(time.value_or(0));
            time && (step < body.life.first || step > body.life.end))
            continue;
        const ColliderRecipe recipe = recipeAt(def, body, time);
        if (recipe.digest() == (*known)[index]->key)
            continue;
        if (!changed)
            changed = std::make_shared<Colliders>(*known);
        (*changed)[index] = cook(recipe);
    }
    return changed ? std::move(changed) : std::move(known);
}

Pose localMove(const Collider& from, const Collider& to, const Vec3& point) {
    if (&from == &to || from.parts.empty() || from.parts.size() != to.parts.size())
        return {};
    const auto nearestOn = [&](const ColliderPart& part) { // Of the box around its mesh, in the frame of that.
        const Bounds& box = part.shape.mesh->bounds();
        return clamp(part.pose.inverse().apply(point) / part.shape.meshScale, box.min, box.max);
    };
    const auto was = std::ranges::min_element(from.parts, {}, [&](const ColliderPart& part) {
        return distance(point, part.meshPlacement().apply(nearestOn(part)));
    });
    const ColliderPart& now = to.parts[static_cast<std::size_t>(was - from.parts.begin())];
    if (now.pose == was->pose && now.shape.meshScale == was->shape.meshScale)
        return {};
    const Vec3 spot = nearestOn(*was);
    const Quat turn =
        now.pose.rotation == was->pose.rotation ? noRotation : now.pose.rotation * conjugate(was->pose.rotation);
    return {now.meshPlacement().apply(spot) - turn * was->meshPlacement().apply(spot), turn};
}

bool colliderJumps(const WorldDef& def, const BodyDef& body, double from, double to) {
    const auto scaleJumps = [&](const TransformDef& own) { return lastJumpOf(own.scale, from, to).has_value(); };
    const auto jumpsBelow = [&](std::size_t top, std::size_t transform) {
        for (; transform != top && transform != noIndex; transform = def.transforms[transform].parent)
            if (const TransformDef& own = def.transforms[transform];
                scaleJumps(own) || lastJumpOf(own.position, from, to) || lastJumpOf(own.rotation, from, to))
                return true;
        return false;
    };
    const auto sourceJumps = [&](const SourceDef& source) {
        const auto boneJumps = [&](const BoneDef& bone) { return jumpsBelow(source.deformation->rig, bone.transform); };
        return source.life.contains(from) != source.life.contains(to) || jumpsBelow(body.transform, source.transform) ||
               (source.deformation && std::ranges::any_of(source.deformation->bones, boneJumps));
    };
    for (std::size_t above = body.transform; above != noIndex; above = def.transforms[above].parent)
        if (scaleJumps(def.transforms[above]))
            return true;
    return std::ranges::any_of(def.aboveRoot, scaleJumps) || std::ranges::any_of(body.sources, sourceJumps);
}

} // namespace orrery
