#include "engine/simulation/plan.h"

#include "engine/scene/paths.h"
#include "engine/simulation/body_parts.h"

#include <ranges>
#include <set>

namespace orrery {
namespace {

/// What an occurrence has from its ancestors, and from itself.
struct Lineage {
    double spawn = 0;
    double despawn = infinity;
    bool scaleIsKeyed = false;
    // The rest starts afresh at each physics root.
    std::size_t world = 0;
    bool moves = false;
    std::size_t carrier = noIndex;
    std::size_t link = noIndex;
};

class Planner {
public:
    Planner(const Scene& scene, const Backends& backends)
        : plan_{std::make_shared<const Timeline>(scene)}, occurrences_(plan_.timeline->occurrences()),
          backends_(backends), lineages_(occurrences_.size()) {}

    Plan finish() && {
        addWorld(noIndex);
        for (std::size_t index = 0; index < occurrences_.size(); ++index)
            visit(index);
        for (std::size_t world = 0; world < specs_.size(); ++world) {
            plan_.worlds[world].key = specs_[world].digest();
            plan_.worlds[world].spec = std::make_shared<const WorldSpec>(std::move(specs_[world]));
        }
        return std::move(plan_);
    }

private:
    void visit(std::size_t index) {
        const Node& node = *occurrences_[index].node;
        const std::size_t parent = occurrences_[index].parent;
        Lineage& own = lineages_[index];
        own = parent == noIndex ? Lineage{} : lineages_[parent];
        own.spawn = std::max(own.spawn, node.get(attr::spawn));
        own.despawn = std::min(own.despawn, node.get(attr::despawn));
        own.scaleIsKeyed |= node.track(attr::scale) != nullptr;
        own.moves |= node.hasKeyedTransform();
        own.link = noIndex;
        if (node.type == NodeType::PhysicsRoot)
            own = {own.spawn, own.despawn, own.scaleIsKeyed, addWorld(index)};
        else if (node.hasBody())
            addBody(index);
        else if (node.attributes.isSet(attr::bodyMass) || node.attributes.isSet(attr::colliderType))
            warn(index, "has body or collider settings, but no body.type");
    }

    std::size_t addWorld(std::size_t root) {
        const Scene& scene = occurrences_.scene();
        const Settings& settings = scene.settings();
        const Node* node = root == noIndex ? nullptr : occurrences_[root].node;
        specs_.push_back({
            .scene = scene,
            .backend = backends_.choose(node ? node->get(attr::backend) : "", settings.get(attr::physicsBackend),
                                        plan_.warnings),
            .stepsPerSecond = settings.get(attr::physicsHz),
            .solverIterations = static_cast<int>(settings.get(attr::solverIterations)),
            .gravity = node ? node->get(attr::gravity) : settings.get(attr::gravity),
            .gravityTrack = node ? node->track(attr::gravity) : nullptr,
            .rootStretch = plan_.timeline->placementAt(root, 0.0).stretch,
        });
        plan_.worlds.push_back({.root = root});
        return specs_.size() - 1;
    }

    std::size_t linkOf(std::size_t index) {
        const std::size_t root = occurrences_[index].physicsRoot;
        std::vector<std::size_t> missing;
        for (; index != root && lineages_[index].link == noIndex; index = occurrences_[index].parent)
            missing.push_back(index);
        std::size_t link = index == root ? noIndex : lineages_[index].link;
        for (const std::size_t step : missing | std::views::reverse) {
            std::vector<Link>& links = specs_[lineages_[step].world].links;
            links.push_back({occurrences_[step].node, link});
            link = lineages_[step].link = links.size() - 1;
        }
        return link;
    }

    void addBody(std::size_t index) {
        const Node& node = *occurrences_[index].node;
        const Material& material = occurrences_.scene().materialOf(node);
        Lineage& own = lineages_[index];
        WorldSpec& spec = specs_[own.world];
        const bool dynamic = node.get(attr::bodyType) == BodyType::Dynamic;
        const BodyType driven = own.moves ? BodyType::Kinematic : BodyType::Static;

        BodySpec body{.link = linkOf(index), .spawn = own.spawn, .despawn = own.despawn};
        body.properties = {.type = dynamic ? BodyType::Dynamic : driven,
                           .mass = dynamic ? node.get(attr::bodyMass) : 0,
                           .friction = material.get(attr::friction),
                           .restitution = material.get(attr::restitution),
                           .layer = static_cast<int>(node.get(attr::colliderLayer)),
                           .trigger = node.get(attr::colliderTrigger),
                           .carrier = dynamic ? noIndex : own.carrier};
        body.collider = colliderRecipe(*plan_.timeline, index, own.spawn);
        body.collider.bodyScale = spec.place(body.link, own.spawn).scale();
        if (dynamic) {
            body.slot = spec.links[body.link].slot = spec.slotCount++;
            own.moves = true;
            own.carrier = spec.bodies.size();
        }
        warnAbout(index, body);
        spec.bodies.push_back(std::move(body));
        plan_.worlds[own.world].bodies.push_back(index);
    }

    void warnAbout(std::size_t index, const BodySpec& body) {
        const Node& node = *occurrences_[index].node;
        const ColliderType type = body.collider.type;
        const bool needsShapes = type == ColliderType::Auto || type == ColliderType::Hull || type == ColliderType::Mesh;
        if (needsShapes && body.collider.sources.empty())
            warn(index, "has a body but no shape, so it collides with nothing");
        if (lineages_[index].scaleIsKeyed)
            warn(index, "has a keyed scale, but its collider keeps the size that it spawns with");
        if (body.slot != noIndex && (node.track(attr::position) || node.track(attr::rotation)))
            warn(index, "is dynamic, so its position and rotation keys only say where it starts");
        forEachPart(occurrences_, index, [&](std::size_t part) {
            const Node& partNode = *occurrences_[part].node;
            const bool holdsShapes = !plan_.timeline->surfacesBelow(part).empty();
            if (holdsShapes && (partNode.hasKeyedTransform() || partNode.hasLifespan()))
                warn(index, "has animated parts, but its collider keeps them as they are when it spawns");
        });
    }

    /// Once for a shared node, and not without end.
    void warn(std::size_t index, std::string_view problem) {
        constexpr std::size_t mostWarnings = 50;
        if (warned_.size() < mostWarnings && warned_.emplace(occurrences_[index].node->id, problem).second)
            plan_.warnings.push_back(
                fmt::format("{} {}", formatPath(occurrences_.scene(), occurrences_.pathOf(index)), problem));
    }

    Plan plan_;
    const Occurrences& occurrences_;
    const Backends& backends_;
    std::vector<Lineage> lineages_;
    std::vector<WorldSpec> specs_;
    std::set<std::pair<NodeId, std::string_view>> warned_;
};

} // namespace

Plan planWorlds(const Scene& scene, const Backends& backends) {
    return Planner(scene, backends).finish();
}

} // namespace orrery
