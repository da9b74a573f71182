#include "engine/plan/planner.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/layer_settings.h"
#include "engine/timeline/deformation.h"

#include <ranges>

namespace orrery {

Plan Planner::finish(BehaviourFactory behaviours) && {
    plan_.bodyOf.assign(occurrences_.size(), noIndex);
    for (const WorldRegistry::Entry& entry : plan_.registry.entries())
        addWorld(entry);
    visitAll();
    joints_ = jointsOf(*plan_.timeline);
    for (const JointEnds& ends : joints_)
        joined_.insert({ends.a, ends.b});

    std::ranges::stable_sort(bodies_, {}, [&](std::size_t index) { return lineages_[index].spawn; });
    for (const std::size_t index : bodies_)
        addBody(index);
    addJoints();
    for (const std::size_t index : pushes_)
        addPush(index);
    if (behaviours)
        addScripts(behaviours);
    castCaptures();

    for (std::size_t world = 0; world < defs_.size(); ++world) {
        std::ranges::stable_sort(defs_[world].pushes, {}, &PushDef::step);
        plan_.worlds[world].key = keyOf(world);
        plan_.worlds[world].def = std::make_shared<const WorldDef>(std::move(defs_[world]));
    }
    return std::move(plan_);
}

/// Subtrees of nothing but scenery are skipped, unless a script may look at them.
void Planner::visitAll() {
    const auto actors = plan_.timeline->actors();
    if (actors.empty())
        return;
    lineages_.resize(occurrences_.size());
    const bool hasScripts = !footage_.empty() || std::ranges::any_of(actors, [&](std::size_t index) {
        return occurrences_[index].node->hasScript();
    });
    auto actor = actors.begin();
    for (std::size_t index = 0; index < occurrences_.size();) {
        if (actor != actors.end() && *actor < index)
            ++actor;
        if (hasScripts || (actor != actors.end() && *actor < occurrences_[index].end))
            visit(index++);
        else
            index = occurrences_[index].end;
    }
}

void Planner::visit(std::size_t index) {
    const Occurrence& occurrence = occurrences_[index];
    const Node& node = *occurrence.node;
    Lineage& own = lineages_[index];
    if (occurrence.parent != noIndex) {
        own = lineages_[occurrence.parent];
        if (const Occurrence& parent = occurrences_[occurrence.parent]; parent.node->isSimulated())
            own.in(parent.isFlat) = {true, occurrence.parent};
    }
    own.spawn = std::max(own.spawn, node.get(attr::spawn));
    own.despawn = std::min(own.despawn, node.get(attr::despawn));
    own.stretchIsKeyed |= node.track(attr::scale) || (own.isUneven && node.track(attr::rotation));
    own.isUneven |= node.get(attr::scale) != Vec3(node.get(attr::scale).x);
    if (node.get(attr::colliderOwnGroups))
        own.ownerOfGroups = index;
    for (Lineage::InWorld& kind : own.kinds)
        kind.moves |= node.hasKeyedTransform();

    if (node.hasScript())
        scripted_.push_back(index);
    if (node.isPhysicsRoot()) {
        own.in(occurrence.isFlat) = {.moves = own.stretchIsKeyed};
        if (own.stretchIsKeyed)
            followStretchOf(index);
    } else if (node.collides()) {
        bodies_.push_back(index);
    } else if (node.type == NodeType::Push) {
        pushes_.push_back(index);
    } else if (node.type == NodeType::Morph && !fitsItsMesh(occurrences_, index)) {
        warn(index, "is not below a mesh with a vertex for each of its offsets, so it moves nothing");
    } else if (node.attributes.isSet(attr::bodyMass) || node.attributes.isSet(attr::colliderType)) {
        warn(index, "has body or collider settings, but no body.type");
    }
}

void Planner::addWorld(const WorldRegistry::Entry& entry) {
    const Settings& settings = scene_->settings();
    const bool isFlat = entry.id.isFlat;
    const auto setting = [&](const auto& own, const auto& usual) {
        const Node* root = entry.root == noIndex ? nullptr : occurrences_[entry.root].node;
        return root && root->attributes.isSet(own) ? root->get(own) : settings.get(usual);
    };
    defs_.push_back({
        .backend = entry.backend,
        .isFlat = isFlat,
        .stepsPerSecond = setting(attr::rootPhysicsHz, attr::physicsHz),
        .solverIterations = static_cast<int>(setting(attr::rootSolverIterations, attr::solverIterations)),
        .gravity = entry.root == noIndex
                       ? Keyed<Vec3>{settings.get(attr::gravity) * Vec3(1, 1, isFlat ? 0 : 1)}
                       : keyed(*occurrences_[entry.root].node, isFlat ? attr::gravity2d : attr::gravity),
        .layers = layerMatrixOf(settings),
        .rootStretch = plan_.timeline->placementAt(entry.root, 0.0).stretch,
    });
    plan_.worlds.push_back({.id = entry.id, .root = entry.root});
    findFootage(defs_.size() - 1);
}

void Planner::followStretchOf(std::size_t root) {
    std::vector<TransformDef>& chain = defs_[worldOf(root)].aboveRoot;
    for (std::size_t index = root; index != noIndex; index = occurrences_[index].parent) {
        const Node& node = *occurrences_[index].node;
        chain.push_back({.rotation = keyed(node, attr::rotation), .scale = keyed(node, attr::scale)});
    }
    std::ranges::reverse(chain);
}

std::shared_ptr<const KeyCurve> Planner::curveOf(const Node& node, const AttributeInfo& attribute) const {
    const Track* track = node.track(attribute);
    return track ? std::make_shared<const KeyCurve>(KeyCurve{{scene_, &track->keys}, track->rules()}) : nullptr;
}

std::size_t Planner::transformOf(std::size_t index, std::size_t world) {
    const std::size_t root = plan_.worlds[world].root;
    WorldDef& def = defs_[world];
    std::vector<std::size_t> missing;
    for (; index != root && lineages_[index].in(def.isFlat).transform == noIndex; index = occurrences_[index].parent)
        missing.push_back(index);
    std::size_t transform = index == root ? noIndex : lineages_[index].in(def.isFlat).transform;
    for (const std::size_t step : missing | std::views::reverse) {
        const Node& node = *occurrences_[step].node;
        def.transforms.push_back(
            {transform, noIndex, keyed(node, attr::position), keyed(node, attr::rotation), keyed(node, attr::scale)});
        if (const Pose* shift = findShift(plan_.timeline->shifts(), step))
            def.transforms.back().shift = *shift;
        transform = lineages_[step].in(def.isFlat).transform = def.transforms.size() - 1;
    }
    return transform;
}

Lifespan Planner::lifeOf(std::size_t index, const WorldDef& def) const {
    const Lineage& own = lineages_[index];
    return {def.firstStepFrom(own.spawn), own.despawn == infinity ? neverStep : def.firstStepFrom(own.despawn)};
}

void Planner::warn(std::size_t index, std::string text, Flaw::Kind kind) {
    constexpr std::size_t mostWarnings = 50;
    if (warned_.size() >= mostWarnings || !warned_.emplace(occurrences_[index].node->id, text).second)
        return;
    plan_.warnings.push_back(formatPath(occurrences_.scene(), occurrences_.pathOf(index)) + ' ' + text);
    plan_.flaws.push_back({index, kind, std::move(text)});
}

std::size_t WorldPlan::memberAt(std::size_t occurrence) const {
    const auto found = std::ranges::lower_bound(members, occurrence);
    return found != members.end() && *found == occurrence ? static_cast<std::size_t>(found - members.begin()) : noIndex;
}

Plan planWorlds(const Scene& scene, const Backends& backends, BehaviourFactory behaviours, const Timeline* earlier) {
    const auto timeline = Timeline::of(scene, earlier);
    Warnings warnings;
    WorldRegistry registry(timeline, backends, warnings);
    return Planner({.timeline = timeline, .registry = std::move(registry), .warnings = std::move(warnings)})
        .finish(behaviours);
}

} // namespace orrery
