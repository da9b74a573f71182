#include "engine/scene/structures.h"

#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

using Kind = bool (*)(const Node&);

bool isEndpoint(const Node& node) {
    return node.isEndpoint();
}

std::vector<NodeSpec> nodesOfKind(const Scene& scene, Kind isOfKind) {
    const SolverIds ids = solverIdsOf(scene);
    std::vector<NodeSpec> specs;
    for (const NodeId id : reachableFrom(scene, scene.roots()))
        if (isOfKind(scene.node(id)))
            specs.push_back(specOf(scene, scene.node(id), ids.at(id)));
    return specs;
}

/// The scene keeps other materials too, but their IDs are free to be given again.
std::set<MaterialId> materialsInUse(const Scene& scene) {
    std::set<MaterialId> used;
    scene.nodes().forEach([&](const Node& node) {
        if (isStructure(node) && node.get(attr::material) != noMaterial)
            used.insert(node.get(attr::material));
    });
    return used;
}

Material numbered(Material material, MaterialId id) {
    material.id = id;
    return material;
}

/// Without a name of its own, a material is the same as one that has a name.
Material replacing(const Material& old, const Material& material) {
    Material result = numbered(material, old.id);
    result.name = material.name.empty() ? old.name : material.name;
    return result;
}

/// Puts one list of nodes in place of all those of a kind.
class Replacement {
public:
    Replacement(const Scene& scene, Kind isOfKind, std::string_view noun)
        : scene_(scene), draft_(scene), isOfKind_(isOfKind), noun_(noun), inUse_(materialsInUse(scene)) {
        for (const auto& [id, solverId] : solverIdsOf(scene))
            if (isOfKind(scene.node(id)))
                unclaimed_.emplace(solverId, id);
    }

    Result<Scene> with(std::span<const NodeSpec> specs, Impact impact) {
        // Whatever has an ID goes first, so that none is given out twice.
        for (const bool hasId : {true, false})
            for (const NodeSpec& spec : specs)
                if (spec.material && spec.material->id.has_value() == hasId)
                    ORRERY_TRY(addMaterial(*spec.material));
        std::vector<NodeId> ids(specs.size(), noNode);
        for (std::size_t index = 0; index < specs.size(); ++index) {
            if (!isOfKind_(specs[index].node))
                return fail("item {}, \"{}\", is not {}", index + 1, specs[index].node.name, noun_);
            if (specs[index].id)
                ORRERY_TRY(placeById(specs[index]).map([&](NodeId id) { ids[index] = id; }));
        }
        for (std::size_t index = 0; index < specs.size(); ++index)
            if (ids[index] == noNode)
                ids[index] = draft_.add(nodeOf(specs[index], noNode));
        for (const auto& [solverId, id] : unclaimed_)
            remove(scene_.node(id));
        orderRoots(ids);
        impact.material = changesMaterial_;
        return draft_.freeze(scene_.versions().advanced(impact));
    }

private:
    Status addMaterial(const MaterialSpec& spec) {
        if (!spec.id) {
            if (idOf(spec) == noMaterial)
                unnumbered_.emplace_back(&spec.material, draft_.add(spec.material));
            return {};
        }
        const Material* old = scene_.materials().find(*spec.id);
        const bool isInUse = inUse_.contains(*spec.id);
        const Material material = isInUse ? replacing(*old, spec.material) : numbered(spec.material, *spec.id);
        const auto [earlier, isFirst] = materials_.emplace(*spec.id, material);
        if (earlier->second != material)
            return fail("material id {} is used by two different materials", numberOf(*spec.id));
        if (!old)
            return isFirst ? draft_.insert(material) : Status();
        changesMaterial_ |= isInUse && material != *old;
        draft_.edit(*spec.id) = material;
        return {};
    }

    MaterialId idOf(const MaterialSpec& spec) const {
        const auto same =
            std::ranges::find_if(unnumbered_, [&](const auto& each) { return *each.first == spec.material; });
        return spec.id.value_or(same == unnumbered_.end() ? noMaterial : same->second);
    }

    Node nodeOf(const NodeSpec& spec, NodeId id) const {
        Node node = spec.node;
        node.id = id;
        node.children.clear();
        node.set(attr::material, numberOf(spec.material ? idOf(*spec.material) : noMaterial));
        node.set(attr::solverId, spec.id && spec.id != id ? numberOf(*spec.id) : -1);
        return node;
    }

    /// `noNode` if it must wait for a new node, since one of another kind has its number.
    Result<NodeId> placeById(const NodeSpec& spec) {
        const NodeId wanted = *spec.id;
        if (!given_.emplace(spec.node.isEndpoint(), wanted).second)
            return fail("duplicate {} id {}", spec.node.isEndpoint() ? "endpoint" : "structure", numberOf(wanted));
        if (const auto old = unclaimed_.extract(wanted)) {
            Node node = nodeOf(spec, old.mapped());
            node.children = scene_.node(node.id).children;
            draft_.edit(old.mapped()) = std::move(node);
            return old.mapped();
        }
        if (draft_.find(wanted))
            return noNode;
        return draft_.insert(nodeOf(spec, wanted)).map([&] { return wanted; });
    }

    void remove(const Node& old) {
        if (old.children.empty()) {
            for (const NodeId parent : scene_.parentsOf(old.id))
                std::erase(draft_.edit(parent).children, old.id);
            return draft_.erase(old.id);
        }
        Node group(old.name);
        group.id = old.id;
        group.children = draft_.find(old.id)->children;
        for (const AttributeInfo* kept : std::initializer_list<const AttributeInfo*>{
                 &attr::position, &attr::rotation, &attr::scale, &attr::visible, &attr::spawn, &attr::despawn}) {
            group.set(*kept, old.attributes.value(*kept));
            if (const Track* track = old.track(*kept))
                group.editTrack(*kept) = *track;
        }
        draft_.edit(old.id) = std::move(group);
    }

    /// Those that are roots take one another's places, in the order given.
    void orderRoots(std::vector<NodeId> ids) {
        std::erase_if(ids, [&](NodeId id) { return !scene_.parentsOf(id).empty(); });
        const std::set<NodeId> listed(ids.begin(), ids.end());
        auto next = ids.begin();
        for (NodeId& root : draft_.childrenOf(std::nullopt))
            if (listed.contains(root))
                root = *next++;
    }

    const Scene& scene_;
    SceneBuilder draft_;
    Kind isOfKind_;
    std::string_view noun_;
    std::set<MaterialId> inUse_;
    std::map<NodeId, NodeId> unclaimed_;      // The old nodes that no spec has named yet, by solver ID.
    std::set<std::pair<bool, NodeId>> given_; // With whether it is an endpoint's.
    std::map<MaterialId, Material> materials_;
    std::vector<std::pair<const Material*, MaterialId>> unnumbered_;
    bool changesMaterial_ = false;
};

bool isOfShape(const AttributeInfo& attribute) {
    return attribute.name.starts_with("shape.");
}

} // namespace

bool isStructure(const Node& node) {
    return node.hasShape() || node.type == NodeType::Terrain;
}

SolverIds solverIdsOf(const Scene& scene) {
    SolverIds ids;
    std::set<std::pair<bool, std::int64_t>> taken;
    const auto claim = [&](const Node& node, std::int64_t id) {
        return taken.emplace(node.isEndpoint(), id).second && ids.emplace(node.id, NodeId{id}).second;
    };
    std::vector<const Node*> waiting;
    scene.nodes().forEach([&](const Node& node) {
        if (node.get(attr::solverId) < 0 && (isStructure(node) || node.isEndpoint()))
            claim(node, numberOf(node.id));
        else if (isStructure(node) || node.isEndpoint())
            waiting.push_back(&node);
    });
    for (const Node* node : waiting)
        claim(*node, node->get(attr::solverId));
    for (const Node* node : waiting)
        for (std::int64_t id = numberOf(node->id); !ids.contains(node->id); ++id)
            claim(*node, id);
    return ids;
}

NodeSpec specOf(const Scene& scene, const Node& node, NodeId solverId) {
    const Material* material = scene.materials().find(node.get(attr::material));
    return {solverId, node, material ? std::optional(MaterialSpec::of(*material)) : std::nullopt};
}

std::optional<PhaseScreen> PhaseScreen::of(const Node& node) {
    if (node.get(attr::phaseScreenHeights).empty())
        return std::nullopt;
    return PhaseScreen{node.get(attr::phaseScreenHeights), node.get(attr::phaseScreenColumns),
                       node.get(attr::phaseScreenScale)};
}

std::vector<NodeSpec> structuresOf(const Scene& scene) {
    return nodesOfKind(scene, isStructure);
}

std::vector<NodeSpec> endpointsOf(const Scene& scene) {
    return nodesOfKind(scene, isEndpoint);
}

std::vector<Assignment> assignmentsOf(const Scene& scene) {
    std::vector<Assignment> assignments;
    for (const NodeSpec& spec : structuresOf(scene))
        assignments.push_back({*spec.id, spec.node.get(attr::material), PhaseScreen::of(spec.node)});
    return assignments;
}

Result<NodeSpec> findStructure(const Scene& scene, NodeId id) {
    if (const Node* node = scene.find(id); node && isStructure(*node) && node->get(attr::solverId) < 0)
        return specOf(scene, *node, id);
    for (const auto& [node, solverId] : solverIdsOf(scene))
        if (solverId == id && isStructure(scene.node(node)))
            return specOf(scene, scene.node(node), id);
    return fail("no structure has id {}", numberOf(id));
}

Result<Scene> makeScene(std::span<const NodeSpec> structures, std::span<const NodeSpec> endpoints,
                        const Versions& versions, const std::string& metadata) {
    // Each list is checked alone; then both go in together, so that no ID that one needs is given to the other.
    ORRERY_TRY(withStructures({}, structures));
    ORRERY_TRY(withEndpoints({}, endpoints));
    std::vector<NodeSpec> all(structures.begin(), structures.end());
    all.insert(all.end(), endpoints.begin(), endpoints.end());
    const Scene empty;
    const auto filled = Replacement(empty, [](const Node&) { return true; }, {}).with(all, {});
    ORRERY_TRY(filled);
    SceneBuilder draft(*filled);
    draft.settings().set(attr::metadata, metadata);
    return draft.freeze(versions);
}

Result<Scene> withStructures(const Scene& scene, std::span<const NodeSpec> structures) {
    return Replacement(scene, isStructure, "a structure").with(structures, {.topology = true, .assignment = true});
}

Result<Scene> withEndpoints(const Scene& scene, std::span<const NodeSpec> endpoints) {
    return Replacement(scene, isEndpoint, "an endpoint").with(endpoints, {.geometry = true});
}

Result<Scene> withStructureGeometry(const Scene& scene, NodeId structure, const AttributeSet& geometry,
                                    std::optional<bool> topologyChanged) {
    const auto found = findStructure(scene, structure);
    ORRERY_TRY(found);
    if (geometry.get(attr::shapeType) == ShapeType::None)
        return fail("a geometry needs a type of shape");
    SceneBuilder draft(scene);
    Node& node = draft.edit(found->node.id);
    bool changesFaces = false;
    for (const AttributeInfo* attribute : attributeTable()) {
        if (!isOfShape(*attribute)) {
            if (geometry.isSet(*attribute))
                return fail("{} is not part of a geometry", attribute->name);
            continue;
        }
        changesFaces |= attribute->impact.topology && node.attributes.value(*attribute) != geometry.value(*attribute);
        node.set(*attribute, geometry.value(*attribute));
    }
    if (changesFaces && topologyChanged == false)
        return fail("the topology was declared unchanged, but the kind of shape or its faces differ");
    return draft.freeze(
        scene.versions().advanced({.topology = topologyChanged.value_or(changesFaces), .geometry = true}));
}

Result<Scene> withMaterial(const Scene& scene, MaterialId id, const MaterialSpec& material) {
    if (material.id.value_or(id) != id)
        return fail("the material has id {}, so it cannot replace material {}", numberOf(material.id.value_or(id)),
                    numberOf(id));
    if (!materialsInUse(scene).contains(id))
        return fail("no structure uses material {}", numberOf(id));
    SceneBuilder draft(scene);
    draft.edit(id) = replacing(*scene.materials().find(id), material.material);
    return draft.freeze(scene.versions().advanced({.material = true}));
}

Result<Scene> withStructureMaterial(const Scene& scene, NodeId structure, const MaterialSpec& material,
                                    std::optional<MaterialId> id, const std::optional<PhaseScreen>& phaseScreen) {
    const auto found = findStructure(scene, structure);
    ORRERY_TRY(found);
    id = id ? id : material.id;
    if (!id)
        return fail("the material has no id, and none was given for it");
    SceneBuilder draft(scene);
    const Material* existing = scene.materials().find(*id);
    const bool isInUse = materialsInUse(scene).contains(*id);
    if (!existing) {
        ORRERY_TRY(draft.insert(numbered(material.material, *id)));
    } else if (replacing(*existing, material.material) != *existing) {
        if (isInUse)
            return fail("id {} belongs to a different material; to change a shared material, replace it by its id",
                        numberOf(*id));
        draft.edit(*id) = numbered(material.material, *id);
    }

    Node& node = draft.edit(found->node.id);
    const PhaseScreen screen = phaseScreen.value_or(PhaseScreen());
    node.set(attr::material, numberOf(*id));
    node.set(attr::phaseScreenHeights, screen.heights);
    node.set(attr::phaseScreenColumns, screen.columns);
    node.set(attr::phaseScreenScale, screen.scale);
    return draft.freeze(scene.versions().advanced({.material = !isInUse, .assignment = true}));
}

std::span<const std::pair<std::string_view, std::uint64_t Versions::*>> versionCounters() {
    static constexpr std::array<std::pair<std::string_view, std::uint64_t Versions::*>, 4> counters{
        {{"topology", &Versions::topology},
         {"geometry", &Versions::geometry},
         {"material", &Versions::material},
         {"assignment", &Versions::assignment}}};
    return counters;
}

Result<Versions> advanced(Versions versions, const std::map<std::string, std::int64_t>& increments) {
    for (const auto& [name, amount] : increments) {
        const auto counter = std::ranges::find(versionCounters(), name, [](const auto& each) { return each.first; });
        if (counter == versionCounters().end())
            return fail("there is no counter \"{}\"; there is topology, geometry, material and assignment", name);
        if (amount < 0 || amount > largestId)
            return fail("{} must be from 0 to {}, not {}", name, largestId, amount);
        versions.*counter->second += static_cast<std::uint64_t>(amount);
    }
    return versions;
}

} // namespace orrery
