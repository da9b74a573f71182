#include "engine/snapshot/snapshot_json.h"

#include "engine/analysis/path_names.h"
#include "engine/io/value_json.h"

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
        if (attribute->name.starts_with(prefix) && !attribute->isBulk() &&
            (!attribute->appliesTo || attribute->appliesTo(node)))
            json[std::string(attribute->name.substr(prefix.size()))] = jsonOf(node, *attribute);
    return json;
}

class SnapshotWriter {
public:
    explicit SnapshotWriter(const SceneSnapshot& snapshot)
        : snapshot_(snapshot), names_(snapshot.timeline->occurrences()) {}

    OrderedJson write() {
        OrderedJson json{{"orrery_snapshot", snapshotFormatVersion},
                         {"time", jsonNumber(snapshot_.time)},
                         {"dynamic", snapshot_.isDynamic}};
        for (const auto& [name, counter] : versionCounters())
            json["versions"][std::string(name)] = snapshot_.versions.*counter;
        json["metadata"] = jsonOf(snapshot_.scene().settings(), attr::metadata);
        for (const char* list : {"structures", "endpoints", "materials"})
            json[list] = OrderedJson::array();
        for (const StructureState& structure : snapshot_.structures)
            json["structures"].push_back(structureJson(structure));
        for (const EndpointState& endpoint : snapshot_.endpoints)
            json["endpoints"].push_back(endpointJson(endpoint));
        for (const auto& [id, material] : materials_)
            json["materials"].push_back(materialJson(*material, id));
        json["meshes"] = std::move(meshes_);
        return json;
    }

private:
    OrderedJson stateJson(const NodeState& state) {
        return {{"id", state.id()},
                {"path", names_.of(state.occurrence)},
                {"node", numberOf(state.node->id)},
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
            meshes_.push_back({{"vertices", valueToJson(attr::shapeVertices, structure.mesh->vertices)},
                               {"triangles", valueToJson(attr::shapeTriangles, structure.mesh->triangles)}});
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
    PathNames names_;
    std::map<MaterialId, const Material*> materials_;
    std::map<Digest, std::size_t> meshNumbers_;
    OrderedJson meshes_ = OrderedJson::array();
};

} // namespace

OrderedJson toJson(const SceneSnapshot& snapshot) {
    return SnapshotWriter(snapshot).write();
}

} // namespace orrery
