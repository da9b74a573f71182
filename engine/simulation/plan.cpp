#include "engine/simulation/plan.h"

#include "engine/simulation/body_parts.h"
#include "engine/simulation/scripting.h"
#include "engine/timeline/morphs.h"

#include <ranges>
#include <set>

namespace orrery {
namespace {

/// What an occurrence has from its ancestors, and from itself.
struct Lineage {
    /// What counts in the 3D world, or in the 2D one. It starts afresh at each root of that kind.
    struct InWorld {
        bool moves = false;
        std::size_t carrier = noIndex; // The nearest simulated ancestor.
        std::size_t link = noIndex;
    };

    double spawn = 0;
    double despawn = infinity;
    bool scaleIsKeyed = false;
    std::array<InWorld, 2> kinds;

    InWorld& in(bool isFlat) { return kinds[isFlat ? 1 : 0]; }
};

class Planner {
public:
    Planner(const Scene& scene, const Backends& backends)
        : plan_{std::make_shared<const Timeline>(scene)}, occurrences_(plan_.timeline->occurrences()),
          backends_(backends), lineages_(occurrences_.size()) {}

    Plan finish(BehaviourFactory behaviours) && {
        plan_.bodyOf.assign(occurrences_.size(), noIndex);
        addWorld(noIndex, false);
        for (std::size_t index = 0; index < occurrences_.size(); ++index)
            visit(index);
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

private:
    void visit(std::size_t index) {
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

    void addWorld(std::size_t root, bool isFlat) {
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

    /// The occurrence must lie in or below the world's root.
    std::size_t linkOf(std::size_t index, std::size_t world) {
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

    Lifespan lifeOf(std::size_t index, const WorldSpec& spec) const {
        const Lineage& own = lineages_[index];
        return {spec.firstStepFrom(own.spawn), own.despawn == infinity ? neverStep : spec.firstStepFrom(own.despawn)};
    }

    BodyProperties propertiesOf(std::size_t index) {
        const Node& node = *occurrences_[index].node;
        const Material& material = occurrences_.scene().materialOf(node);
        const Lineage::InWorld& own = lineages_[index].in(occurrences_[index].isFlat);
        BodyType type = own.moves || node.track(attr::bodyType) ? BodyType::Kinematic : BodyType::Static;
        if (node.isSimulated() && !node.track(attr::bodyType))
            type = node.get(attr::bodyType);
        BodyProperties properties{.type = type,
                                  .mass = 0,
                                  .friction = material.get(attr::friction),
                                  .restitution = material.get(attr::restitution),
                                  .layer = static_cast<int>(node.get(attr::colliderLayer)),
                                  .trigger = node.get(attr::colliderTrigger),
                                  .carrier = own.carrier == noIndex ? noIndex : plan_.bodyOf[own.carrier]};
        if (node.isEver(BodyType::Dynamic)) {
            properties.mass = node.get(attr::bodyMass);
            properties.damping = node.get(attr::bodyDamping);
            properties.angularDamping = node.get(attr::bodyAngularDamping);
            properties.lockedPosition = node.get(attr::bodyLockPosition);
            properties.lockedRotation = node.get(attr::bodyLockRotation);
            properties.continuous = node.get(attr::bodyCcd);
        }
        return properties;
    }

    void addBody(std::size_t index) {
        const std::size_t world = plan_.worldOf(index);
        WorldSpec& spec = specs_[world];
        const double spawn = lineages_[index].spawn;
        BodySpec body{.link = linkOf(index, world),
                      .properties = propertiesOf(index),
                      .collider = colliderRecipe(*plan_.timeline, index, spawn),
                      .life = lifeOf(index, spec)};
        body.collider.bodyScale = spec.place(body.link, spawn).scale();
        if (occurrences_[index].node->isSimulated())
            body.slot = spec.links[body.link].slot = spec.slotCount++;
        warnAbout(index, body);
        plan_.bodyOf[index] = spec.bodies.size();
        spec.bodies.push_back(std::move(body));
        plan_.worlds[world].bodies.push_back(index);
    }

    void addJoints() {
        if (joints_.empty())
            return;
        std::ranges::sort(bodies_);
        for (const std::size_t index : bodies_)
            bodiesByNode_[occurrences_[index].node->id].push_back(index);
        std::multimap<std::int64_t, std::pair<std::size_t, JointSpec>> inOrder;
        for (const std::size_t index : joints_)
            if (const auto joint = planJoint(index))
                inOrder.emplace(joint->life.first, std::pair(index, *joint));
        for (const auto& [index, joint] : inOrder | std::views::values) {
            const std::size_t world = plan_.worldOf(nearestBody(index, attr::jointA));
            specs_[world].joints.push_back(joint);
            plan_.worlds[world].joints.push_back(index);
        }
    }

    /// The occurrence of one of a joint's bodies that is below its nearest ancestor with any.
    std::size_t nearestBody(std::size_t joint, const Attribute<NodeId>& end) const {
        const auto found = bodiesByNode_.find(occurrences_[joint].node->get(end));
        if (found == bodiesByNode_.end())
            return noIndex;
        const std::vector<std::size_t>& candidates = found->second;
        for (std::size_t above = joint; above != noIndex; above = occurrences_[above].parent)
            if (const auto first = std::ranges::lower_bound(candidates, above);
                first != candidates.end() && *first < occurrences_[above].end)
                return *first;
        return candidates.front();
    }

    std::optional<JointSpec> planJoint(std::size_t index) {
        const auto refuse = [&](std::string_view text, Flaw::Kind kind = Flaw::Kind::Setup) {
            warn(index, fmt::format("{}, so it holds nothing", text), kind);
            return std::nullopt;
        };
        const Node& node = *occurrences_[index].node;
        const std::size_t a = nearestBody(index, attr::jointA);
        const std::size_t b = nearestBody(index, attr::jointB);
        if (a == noIndex)
            return refuse("has no body as joint.a");
        if (b == noIndex && node.get(attr::jointB) != noNode)
            return refuse("has a joint.b that is not a body");
        if (a == b)
            return refuse("joins a body to itself");
        const std::size_t world = plan_.worldOf(a);
        const auto nameOf = [&](std::size_t of) { return worldName(occurrences_.scene(), plan_.worlds[of].id); };
        if (b != noIndex && plan_.worldOf(b) != world)
            return refuse(fmt::format("joins bodies in two worlds, {} and {}", nameOf(world), nameOf(plan_.worldOf(b))),
                          Flaw::Kind::JointAcrossWorlds);
        if (occurrences_[index].rootFor(specs_[world].isFlat) != plan_.worlds[world].root)
            return refuse(fmt::format("is outside {}, the world of its bodies", nameOf(world)),
                          Flaw::Kind::JointAcrossWorlds);

        JointSpec joint{linkOf(index, world), plan_.bodyOf[a], b == noIndex ? noIndex : plan_.bodyOf[b],
                        lifeOf(index, specs_[world])};
        bool canMove = false;
        for (const std::size_t end : {a, b == noIndex ? a : b}) {
            const Lifespan life = lifeOf(end, specs_[world]);
            joint.life = {std::max(joint.life.first, life.first), std::min(joint.life.end, life.end)};
            canMove |= occurrences_[end].node->isEver(BodyType::Dynamic);
        }
        return canMove ? std::optional(joint) : refuse("has no dynamic body");
    }

    void addPush(std::size_t index) {
        if (!occurrences_.isChosen(index))
            return;
        const std::size_t body = coveringBody(occurrences_, index);
        if (body == noIndex || !occurrences_[body].node->isEver(BodyType::Dynamic))
            return warn(index, "is not below a dynamic body, so it pushes nothing");
        const std::size_t world = plan_.worldOf(body);
        const std::int64_t step = specs_[world].firstStepFrom(occurrences_[index].node->get(attr::pushTime));
        if (lifeOf(index, specs_[world]).contains(step))
            specs_[world].pushes.push_back({linkOf(index, world), plan_.bodyOf[body], step});
    }

    void addScripts(BehaviourFactory behaviours) {
        std::map<std::size_t, std::vector<std::size_t>> byWorld;
        for (const std::size_t index : scripted_)
            byWorld[plan_.worldOf(index)].push_back(index);
        for (const auto& [world, scripted] : byWorld) {
            const Path& root = plan_.worlds[world].id.root;
            Scripting scripting{behaviours, plan_.timeline, root.empty() ? "" : formatPath(occurrences_.scene(), root)};
            addMembers(scripting, world);
            for (const std::size_t index : scripted)
                scripting.scripts.push_back(scripting.memberAt(index));
            scripting.findInputs();
            specs_[world].scripting = std::make_shared<const Scripting>(std::move(scripting));
        }
    }

    void addMembers(Scripting& scripting, std::size_t world) {
        const std::size_t root = plan_.worlds[world].root;
        const bool isFlat = specs_[world].isFlat;
        const std::size_t end = root == noIndex ? occurrences_.size() : occurrences_[root].end;
        for (std::size_t index = root == noIndex ? 0 : root; index < end; ++index) {
            const Occurrence& occurrence = occurrences_[index];
            if (occurrence.rootFor(isFlat) != root)
                continue;
            const bool isForeign = occurrence.node->collides() && occurrence.isFlat != isFlat;
            scripting.members.push_back({index, scripting.memberAt(occurrence.parent), linkOf(index, world),
                                         isForeign ? noIndex : plan_.bodyOf[index], lifeOf(index, specs_[world]),
                                         isForeign});
            plan_.worlds[world].members.push_back(index);
        }
    }

    void warnAbout(std::size_t index, const BodySpec& body) {
        const Node& node = *occurrences_[index].node;
        const ColliderType type = body.collider.type;
        const bool needsShapes = type == ColliderType::Auto || type == ColliderType::Hull || type == ColliderType::Mesh;
        if (needsShapes && body.collider.sources.empty() && !body.isTerrain())
            warn(index, "has a body but no shape, so it collides with nothing");
        if (lineages_[index].scaleIsKeyed)
            warn(index, "has a keyed scale, but its collider keeps the size that it spawns with");
        const bool isAlwaysSimulated = body.slot != noIndex && body.properties.type != BodyType::Kinematic;
        if (isAlwaysSimulated && (node.track(attr::position) || node.track(attr::rotation)))
            warn(index, fmt::format("is {}, so its position and rotation keys only say where it starts",
                                    node.isEver(BodyType::Dynamic) ? "dynamic" : "a character"));
        if (const std::size_t other = lineages_[index].in(!occurrences_[index].isFlat).carrier;
            other != noIndex && !isAlwaysSimulated &&
            (occurrences_[index].physicsRoot == noIndex || other > occurrences_[index].physicsRoot))
            warn(index, "is drawn with a body of another world, but collides where it starts");
        forEachPart(occurrences_, index, [&](std::size_t part) {
            const Node& partNode = *occurrences_[part].node;
            const bool holdsShapes = !plan_.timeline->surfacesBelow(part).empty();
            if (holdsShapes && (partNode.hasKeyedTransform() || partNode.hasLifespan()))
                warn(index, "has animated parts, but its collider keeps them as they are when it spawns");
        });
    }

    /// Once for a shared node, and not without end.
    void warn(std::size_t index, std::string text, Flaw::Kind kind = Flaw::Kind::Setup) {
        constexpr std::size_t mostWarnings = 50;
        if (warned_.size() >= mostWarnings || !warned_.emplace(occurrences_[index].node->id, text).second)
            return;
        plan_.warnings.push_back(formatPath(occurrences_.scene(), occurrences_.pathOf(index)) + ' ' + text);
        plan_.flaws.push_back({index, kind, std::move(text)});
    }

    Plan plan_;
    const Occurrences& occurrences_;
    const Backends& backends_;
    std::vector<Lineage> lineages_;
    std::vector<WorldSpec> specs_;
    std::vector<std::size_t> bodies_; // These four are occurrences.
    std::vector<std::size_t> joints_;
    std::vector<std::size_t> pushes_;
    std::vector<std::size_t> scripted_;
    std::unordered_map<NodeId, std::vector<std::size_t>> bodiesByNode_;
    std::set<std::pair<NodeId, std::string>> warned_;
};

} // namespace

std::size_t Plan::worldOf(std::size_t occurrence) const {
    const Occurrence& found = timeline->occurrences()[occurrence];
    return worldWithRoot(worlds, found.physicsRoot, found.isFlat);
}

Plan planWorlds(const Scene& scene, const Backends& backends, BehaviourFactory behaviours) {
    return Planner(scene, backends).finish(behaviours);
}

} // namespace orrery
