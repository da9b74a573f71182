#include "engine/plan/body_parts.h"
#include "engine/plan/planner.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/timeline/path_placement.h"
#include "engine/world/reshaping.h"

/// The part of a Planner that describes how colliders change with time.
namespace orrery {
namespace {

/// Whether the shapes have no say in it.
bool isOfFixedSize(const ColliderRecipe& recipe) {
    return isFitted(recipe.type) && smallest(recipe.size) > 0;
}

Existence existenceOf(const Node& node) {
    return {node.get(attr::spawn), node.get(attr::despawn)};
}

/// What the nodes below a body, down to one of its shapes, leave of that shape's life.
Existence existenceWithin(const Occurrences& occurrences, std::size_t body, std::size_t shape) {
    Existence life;
    for (; shape != body; shape = occurrences[shape].parent) {
        const Existence own = existenceOf(*occurrences[shape].node);
        life = {std::max(life.spawn, own.spawn), std::min(life.despawn, own.despawn)};
    }
    return life;
}

} // namespace

void Planner::animateCollider(std::size_t index, BodyDef& body) {
    if (!isOfFixedSize(body.collider) && hasAnimatedSources(index))
        body.sources = sourcesOf(index);
    if (body.sources.empty() && !lineages_[index].stretchIsKeyed)
        return;
    WorldDef& def = defs_[worldOf(index)];
    def.reshaped.push_back(def.bodies.size());
    body.collider.isAnimated = true;
    body.collider = recipeAt(def, body, lineages_[index].spawn);
    if (body.properties.type == BodyType::Static)
        body.properties.type = BodyType::Kinematic;
}

bool Planner::hasAnimatedSources(std::size_t index) const {
    if (occurrences_[index].end == index + 1 && plan_.timeline->skins().empty())
        return false;
    return std::ranges::any_of(shapesOf(index), [&](const Surface* shape) {
        const Existence life = existenceWithin(occurrences_, index, shape->occurrence);
        return life.spawn > lineages_[index].spawn || life.despawn < lineages_[index].despawn ||
               isAnimated(index, shape->occurrence);
    });
}

/// Not those in another world, nor those that a simulated body leaves behind.
bool Planner::canFollowBones(std::size_t body, std::size_t mesh) const {
    const Occurrence& own = occurrences_[body];
    return std::ranges::all_of(bonesOf(*plan_.timeline, mesh), [&](std::size_t bone) {
        return occurrences_[bone].rootFor(own.isFlat) == own.rootFor(own.isFlat) &&
               (!own.node->isSimulated() || (bone >= body && bone < own.end));
    });
}

std::vector<std::size_t> Planner::moversOf(std::size_t body, std::size_t shape) const {
    std::vector<std::size_t> movers;
    const auto addUpTo = [&](std::size_t top, std::size_t index) {
        for (; index != top; index = occurrences_[index].parent)
            movers.push_back(index);
    };
    addUpTo(body, shape);
    if (const std::vector<std::size_t> bones = bonesOf(*plan_.timeline, shape); canFollowBones(body, shape)) {
        const std::size_t rig = rigOf(occurrences_, shape, bones);
        addUpTo(rig, shape);
        for (const std::size_t bone : bones)
            addUpTo(rig, bone);
    }
    std::ranges::sort(movers);
    movers.erase(std::ranges::unique(movers).begin(), movers.end());
    return movers;
}

bool Planner::isAnimated(std::size_t body, std::size_t shape) const {
    const auto isKeyed = [&](std::size_t mover) { return occurrences_[mover].node->hasKeyedTransform(); };
    const auto isMorphing = [&](std::size_t morph) {
        return occurrences_[morph].node->track(attr::morphWeight) || occurrences_[morph].node->hasLifespan();
    };
    return std::ranges::any_of(moversOf(body, shape), isKeyed) ||
           std::ranges::any_of(morphsOf(*plan_.timeline, shape), isMorphing);
}

std::vector<const Surface*> Planner::shapesOf(std::size_t index) const {
    std::vector<const Surface*> shapes;
    const auto add = [&](std::size_t occurrence) {
        if (const Surface* surface = collidingShapeOf(*plan_.timeline, occurrence))
            shapes.push_back(surface);
    };
    if (occurrences_[index].node->type != NodeType::Terrain)
        add(index);
    forEachPart(occurrences_, index, add);
    return shapes;
}

std::vector<SourceDef> Planner::sourcesOf(std::size_t index) {
    const double spawn = lineages_[index].spawn;
    const auto belowBody = [&](std::size_t step) {
        return step > index ? transformAt(*occurrences_[step].node, spawn) : Transform();
    };
    std::vector<SourceDef> sources;
    for (const Surface* shape : shapesOf(index)) {
        const std::size_t part = shape->occurrence;
        sources.push_back({transformOf(part, worldOf(index)),
                           {.shape = poser_.shapeAt(*shape, spawn),
                            .placement = placementAlong(occurrences_, part, {}, belowBody),
                            .isHull = collidesAsHull(*occurrences_[part].node)},
                           existenceWithin(occurrences_, index, part),
                           deformationOf(index, part)});
        if (isAnimated(index, part))
            sources.back().setMoving();
    }
    return sources;
}

std::optional<DeformationDef> Planner::deformationOf(std::size_t body, std::size_t mesh) {
    const std::vector<std::size_t> bones = bonesOf(*plan_.timeline, mesh);
    const std::vector<std::size_t> morphs = morphsOf(*plan_.timeline, mesh);
    if ((bones.empty() && morphs.empty()) || !canFollowBones(body, mesh))
        return std::nullopt;
    const Node& node = *occurrences_[mesh].node;
    DeformationDef deformation{node.get(attr::shapeVertices)};
    for (const std::size_t morph : morphs) {
        const Node& own = *occurrences_[morph].node;
        deformation.morphs.push_back({own.get(attr::morphOffsets), keyed(own, attr::morphWeight), existenceOf(own)});
    }
    if (bones.empty())
        return deformation;

    const auto numberOf = [&](std::size_t index) {
        return index == noIndex ? noIndex : transformOf(index, worldOf(body));
    };
    deformation.rig = numberOf(rigOf(occurrences_, mesh, bones));
    for (const std::size_t bone : std::ranges::lower_bound(plan_.timeline->skins(), mesh, {}, &Skin::occurrence)->bones)
        deformation.bones.push_back({numberOf(bone)});
    deformation.binds = node.get(attr::skinBinds);
    deformation.indices = node.get(attr::skinIndices);
    deformation.weights = node.get(attr::skinWeights);
    return deformation;
}

/// A script can move any node, so every body that has a shape to be moved gets its sources.
void Planner::addDependents(Scripting& scripting, std::size_t world) {
    const WorldPlan& planned = plan_.worlds[world];
    for (std::size_t number = 0; number < planned.bodies.size(); ++number) {
        const std::size_t index = planned.bodies[number];
        for (std::size_t above = index; above != planned.root; above = occurrences_[above].parent)
            if (const std::size_t parent = occurrences_[above].parent; parent != noIndex && lineages_[parent].isUneven)
                scripting.members[planned.memberAt(above)].dependents.push_back({number});

        BodyDef& body = defs_[world].bodies[number];
        const auto shapes = isOfFixedSize(body.collider) ? std::vector<const Surface*>() : shapesOf(index);
        for (std::size_t source = 0; source < shapes.size(); ++source) {
            for (const std::size_t mover : moversOf(index, shapes[source]->occurrence)) {
                if (body.sources.empty())
                    body.sources = sourcesOf(index);
                scripting.members[planned.memberAt(mover)].dependents.push_back({number, source});
            }
        }
    }
}

} // namespace orrery
