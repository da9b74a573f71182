#include "engine/snapshot/snapshot_json.h"

#include "engine/analysis/path_names.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"

#include <utility>

namespace orrery {
namespace {

constexpr int snapshotFormatVersion = 1;

OrderedJson jsonOf(const Entity& entity, const AttributeInfo& attribute) {
    return valueToJson(attribute, entity.attributes.value(attribute));
}

OrderedJson matrixJson(const Placement& placement) {
    const Mat4 rows = transpose(placement.matrix());
    return {numbersToJson(rows[0], 4), numbersToJson(rows[1], 4), numbersToJson(rows[2], 4), numbersToJson(rows[3], 4)};
}

OrderedJson motionJson(const std::optional<RigidMotion>& motion) {
    if (!motion)
        return nullptr;
    return {{"position", toJson(motion->pose.position)},
            {"rotation", toJson(motion->pose.rotation)},
            {"velocity", toJson(motion->velocity)},
            {"angular_velocity", toJson(degrees(motion->angularVelocity))}};
}

OrderedJson materialJson(const Material& material, MaterialId id) {
    OrderedJson json{{"id", valueToJson(attr::material, numberOf(id))}, {"name", material.name}};
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->owners.contains(Owner::Material) && !attribute->isBulk())
            json[std::string(attribute->name)] = jsonOf(material, *attribute);
    return json;
}

OrderedJson phaseScreenJson(const Node& node) {
    if (!PhaseScreen::of(node))
        return nullptr;
    return {{"columns", jsonOf(node, attr::phaseScreenColumns)},
            {"scale", jsonOf(node, attr::phaseScreenScale)},
            {"heights", jsonOf(node, attr::phaseScreenHeights)}};
}

OrderedJson shapeJson(const Node& node) {
    constexpr std::string_view prefix = "shape.";
    if (node.type == NodeType::Terrain)
        return {{"type", "terrain"}};
    OrderedJson json;
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->name.starts_with(prefix) && !attribute->isBulk() && attribute != &attr::shapeCollision &&
            (!attribute->appliesTo || attribute->appliesTo(node)))
            json[std::string(attribute->name.substr(prefix.size()))] = jsonOf(node, *attribute);
    return json;
}

OrderedJson meshJson(const Mesh& mesh) {
    return {{"vertices", valueToJson(attr::shapeVertices, mesh.vertices)},
            {"triangles", valueToJson(attr::shapeTriangles, mesh.triangles)}};
}

class SnapshotWriter {
public:
    SnapshotWriter(const SceneSnapshot& snapshot, const FileSink& sink)
        : snapshot_(snapshot), sink_(sink), names_(snapshot.timeline->occurrences()),
          solverIds_(solverIdsOf(snapshot.scene())) {}

    Status write() {
        OrderedJson head{{"orrery_snapshot", snapshotFormatVersion},
                         {"time", jsonNumber(snapshot_.time)},
                         {"dynamic", snapshot_.isDynamic},
                         {"dynamic_revision", nullptr}};
        if (const auto revision = snapshot_.dynamicRevision())
            head["dynamic_revision"] = *revision;
        for (const auto& [name, counter] : versionCounters())
            head["versions"][std::string(name)] = snapshot_.versions.*counter;
        head["metadata"] = jsonOf(snapshot_.scene().settings(), attr::metadata);
        text_ = compactText(head);
        text_.pop_back(); // The lists go inside its braces.

        ORRERY_TRY(
            writeList("structures", snapshot_.structures, [&](const auto& each) { return structureJson(each); }));
        ORRERY_TRY(writeList("endpoints", snapshot_.endpoints, [&](const auto& each) { return endpointJson(each); }));
        ORRERY_TRY(writeList("materials", materials_,
                             [](const auto& each) { return materialJson(*each.second, each.first); }));
        ORRERY_TRY(writeList("meshes", meshes_, [](const MeshPointer& each) { return meshJson(*each); }));
        return sink_(text_ + "}\n");
    }

private:
    Status writeList(std::string_view name, const auto& items, const auto& jsonOfItem) {
        constexpr std::size_t pieceSize = std::size_t{1} << 16;
        text_ += fmt::format(", \"{}\": [", name);
        std::string_view separator;
        for (const auto& item : items) {
            text_ += std::exchange(separator, ", ");
            appendCompact(text_, jsonOfItem(item));
            if (text_.size() >= pieceSize)
                ORRERY_TRY(sink_(std::exchange(text_, {})));
        }
        text_ += ']';
        return {};
    }

    OrderedJson stateJson(const NodeState& state) {
        return {{"id", occurrenceId(snapshot_.timeline->occurrences(), state.occurrence)},
                {"path", names_.of(state.occurrence)},
                {"node", numberOf(state.node->id)},
                {"solver_id", numberOf(solverIds_.at(state.node->id))},
                {"visible", state.isVisible},
                {"matrix", matrixJson(state.placement)},
                {"rigid_motion", motionJson(state.motion)},
                {"metadata", jsonOf(*state.node, attr::metadata)}};
    }

    OrderedJson structureJson(const StructureState& structure) {
        const Node& node = *structure.node;
        materials_.emplace(node.get(attr::material), &snapshot_.scene().materialOf(node));
        const auto [mesh, isNew] = meshNumbers_.emplace(structure.mesh->key(), meshNumbers_.size());
        if (isNew)
            meshes_.push_back(structure.mesh);
        OrderedJson json = stateJson(structure);
        json["shape"] = shapeJson(node);
        json["mesh"] = mesh->second;
        json["material"] = jsonOf(node, attr::material);
        json["phase_screen"] = phaseScreenJson(node);
        json["deformation"] = nullptr;
        if (!structure.deformed.empty())
            json["deformation"]["vertices"] = valueToJson(attr::shapeVertices, structure.deformed);
        return json;
    }

    OrderedJson endpointJson(const EndpointState& endpoint) {
        OrderedJson json = stateJson(endpoint);
        json["type"] = nameOf(endpoint.node->type);
        if (endpoint.node->type == NodeType::ReceiverGrid)
            json["grid"] = {{"columns", jsonOf(*endpoint.node, attr::gridColumns)},
                            {"rows", jsonOf(*endpoint.node, attr::gridRows)}};
        for (const Vec3& point : endpoint.points)
            json["points"].push_back(toJson(point));
        return json;
    }

    const SceneSnapshot& snapshot_;
    const FileSink& sink_;
    std::string text_; // Not yet given to the sink.
    PathNames names_;
    SolverIds solverIds_;
    std::map<MaterialId, const Material*> materials_;
    std::map<Digest, std::size_t> meshNumbers_;
    std::vector<MeshPointer> meshes_;
};

} // namespace

Status writeJson(const SceneSnapshot& snapshot, const FileSink& sink) {
    return SnapshotWriter(snapshot, sink).write();
}

} // namespace orrery
