#pragma once

#include "engine/scene/attributes/look.h"
#include "engine/scene/scene.h"

#include <map>
#include <unordered_map>

/// A scene as an outside solver thinks of it: structures, endpoints, assignments and four counters. Each `with...`
/// function leaves its scene as it is, and advances by one exactly the counters that it names.
namespace orrery {

/// A mob with a shape, or terrain.
bool isStructure(const Node& node);

/// The ID of each structure and endpoint, by its node. Each of the two kinds has IDs of its own: that of the node, or
/// its `solver_id` unless another of its kind has that too, as after duplicating.
using SolverIds = std::unordered_map<NodeId, NodeId>;
SolverIds solverIdsOf(const Scene& scene);

struct MaterialSpec {
    std::optional<MaterialId> id; // Without one, it gets an ID that is free.
    Material material;            // Its own `id` is not looked at.

    static MaterialSpec of(const Material& material) { return {material.id, material}; }
};

/// A structure or an endpoint, apart from any hierarchy.
struct NodeSpec {
    std::optional<NodeId> id; // Without one, it gets an ID that is free.
    Node node;                // Its own `id`, `solver_id`, children and material are not looked at.
    std::optional<MaterialSpec> material;
};

struct PhaseScreen {
    Numbers heights; // Row by row.
    std::int64_t columns = 1;
    double scale = 1;

    static std::optional<PhaseScreen> of(const Node& node);
};

/// What one structure is made of. It has the ID of its structure.
struct Assignment {
    NodeId structure{};
    MaterialId material = noMaterial;
    std::optional<PhaseScreen> phaseScreen;
};

NodeSpec specOf(const Scene& scene, const Node& node, NodeId solverId);
/// Each node once, in the order of the hierarchy.
std::vector<NodeSpec> structuresOf(const Scene& scene);
std::vector<NodeSpec> endpointsOf(const Scene& scene);
std::vector<Assignment> assignmentsOf(const Scene& scene);
Result<NodeSpec> findStructure(const Scene& scene, NodeId id);

/// Fails if IDs collide within a list or are negative, or if two materials that differ have one ID. `metadata` is JSON,
/// or empty.
Result<Scene> makeScene(std::span<const NodeSpec> structures, std::span<const NodeSpec> endpoints,
                        const Versions& versions = {}, const std::string& metadata = {});

/// Topology and assignment; also material, if it changes a material that is in use. A structure whose ID is in the
/// scene keeps its place in the hierarchy, and the others become roots. One that is left out goes, or stays as a group
/// if it has children.
Result<Scene> withStructures(const Scene& scene, std::span<const NodeSpec> structures);
/// Geometry. The hierarchy is treated in the same way.
Result<Scene> withEndpoints(const Scene& scene, std::span<const NodeSpec> endpoints);
/// Geometry, and topology if the kind of shape or its faces change. `geometry` takes the place of all `shape.*`
/// attributes. `topologyChanged` can force the topology to count as changed, or insist that it has not.
Result<Scene> withStructureGeometry(const Scene& scene, NodeId structure, const AttributeSet& geometry,
                                    std::optional<bool> topologyChanged = std::nullopt);
/// Material. It replaces the whole of a material that some structure uses, but for a name that it does not give.
Result<Scene> withMaterial(const Scene& scene, MaterialId id, const MaterialSpec& material);
/// Assignment, and material if no structure uses that ID yet. No phase screen removes the one there is.
Result<Scene> withStructureMaterial(const Scene& scene, NodeId structure, const MaterialSpec& material,
                                    std::optional<MaterialId> id = std::nullopt,
                                    const std::optional<PhaseScreen>& phaseScreen = std::nullopt);

/// `topology`, `geometry`, `material` and `assignment`.
std::span<const std::pair<std::string_view, std::uint64_t Versions::*>> versionCounters();
/// With the named counters raised. Fails for an unknown name or a negative amount.
Result<Versions> advanced(Versions versions, const std::map<std::string, std::int64_t>& increments);

} // namespace orrery
