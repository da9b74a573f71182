#include "engine/simulation/planner.h"
#include "engine/timeline/deformation.h"

#include <ranges>

namespace orrery {

Plan Planner::finish(BehaviourFactory behaviours) && {
    plan_.bodyOf.assign(occurrences_.size(), noIndex);
    addWorld(noIndex, false);
    visitAll();
    addWorld(noIndex, true);

    std::ranges::stable_sort(bodies_, {}, [&](std::size_t index) { return lineages_[index].spawn; });
    for (const std::size_t index : bodies_)
        addBody(index);
    addJoints();
    for (const std::size_t index : pushes_)
        addPush(index);
    if (behaviours)
        addScripts(behaviours);

    for (std::size_t world = 0; world < specs_.size(); ++world) {
        std::ranges::stable_sort(specs_[world].pushes, {}, &PushSpec::step);
        plan_.worlds[world].key = specs_[world].digest();
        plan_.worlds[world].spec = std::make_shared<const WorldSpec>(std::move(specs_[world]));
    }
    return std::move(plan_);
}

/// Subtrees of nothing but scenery are skipped, unless a script may look at them.
void Planner::visitAll() {
    const auto actors = plan_.timeline->actors();
    if (actors.empty())
        return;
    lineages_.resize(occurrences_.size());
    const bool hasScripts =
        std::ranges::any_of(actors, [&](std::size_t index) { return occurrences_[index].node->hasScript(); });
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
    own.scaleIsKeyed |= node.track(attr::scale) != nullptr;
    for (Lineage::InWorld& kind : own.kinds)
        kind.moves |= node.hasKeyedTransform();

    if (node.hasScript())
        scripted_.push_back(index);
    if (node.isPhysicsRoot()) {
        own.in(occurrence.isFlat) = {};
        addWorld(index, occurrence.isFlat);
    } else if (node.collides()) {
        bodies_.push_back(index);
    } else if (node.type == NodeType::Joint) {
        joints_.push_back(index);
    } else if (node.type == NodeType::Push) {
        pushes_.push_back(index);
    } else if (node.type == NodeType::Morph && !fitsItsMesh(occurrences_, index)) {
        warn(index, "is not below a mesh with a vertex for each of its offsets, so it moves nothing");
    } else if (node.attributes.isSet(attr::bodyMass) || node.attributes.isSet(attr::colliderType)) {
        warn(index, "has body or collider settings, but no body.type");
    }
}

void Planner::addWorld(std::size_t root, bool isFlat) {
    const Scene& scene = occurrences_.scene();
    const Settings& settings = scene.settings();
    const Node* node = root == noIndex ? nullptr : occurrences_[root].node;
    const Attribute<Vec3>& gravity = isFlat ? attr::gravity2d : attr::gravity;
    specs_.push_back({
        .scene = scene,
        .backend = backends_.choose(node ? node->get(attr::backend) : "", settings.get(attr::physicsBackend),
                                    plan_.warnings, isFlat),
        .isFlat = isFlat,
        .stepsPerSecond = settings.get(attr::physicsHz),
        .solverIterations = static_cast<int>(settings.get(attr::solverIterations)),
        .gravity = node ? node->get(gravity) : settings.get(attr::gravity) * Vec3(1, 1, isFlat ? 0 : 1),
        .gravityTrack = node ? node->track(gravity) : nullptr,
        .layers = LayerMatrix::of(settings),
        .rootStretch = plan_.timeline->placementAt(root, 0.0).stretch,
    });
    plan_.worlds.push_back({.id = {occurrences_.pathOf(root), isFlat}, .root = root});
}

std::size_t Planner::linkOf(std::size_t index, std::size_t world) {
    const std::size_t root = plan_.worlds[world].root;
    WorldSpec& spec = specs_[world];
    std::vector<std::size_t> missing;
    for (; index != root && lineages_[index].in(spec.isFlat).link == noIndex; index = occurrences_[index].parent)
        missing.push_back(index);
    std::size_t link = index == root ? noIndex : lineages_[index].in(spec.isFlat).link;
    for (const std::size_t step : missing | std::views::reverse) {
        spec.links.push_back({occurrences_[step].node, link});
        link = lineages_[step].in(spec.isFlat).link = spec.links.size() - 1;
    }
    return link;
}

Lifespan Planner::lifeOf(std::size_t index, const WorldSpec& spec) const {
    const Lineage& own = lineages_[index];
    return {spec.firstStepFrom(own.spawn), own.despawn == infinity ? neverStep : spec.firstStepFrom(own.despawn)};
}

void Planner::warn(std::size_t index, std::string text, Flaw::Kind kind) {
    constexpr std::size_t mostWarnings = 50;
    if (warned_.size() >= mostWarnings || !warned_.emplace(occurrences_[index].node->id, text).second)
        return;
    plan_.warnings.push_back(formatPath(occurrences_.scene(), occurrences_.pathOf(index)) + ' ' + text);
    plan_.flaws.push_back({index, kind, std::move(text)});
}

std::size_t Plan::worldOf(std::size_t occurrence) const {
    const Occurrence& found = timeline->occurrences()[occurrence];
    return worldWithRoot(worlds, found.physicsRoot, found.isFlat);
}

Plan planWorlds(const Scene& scene, const Backends& backends, BehaviourFactory behaviours, const Timeline* earlier) {
    return Planner(Timeline::of(scene, earlier), backends).finish(behaviours);
}

} // namespace orrery
