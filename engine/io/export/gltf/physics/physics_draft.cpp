#include "engine/io/export/gltf/physics/physics_draft.h"

#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/io/value_json.h"

namespace orrery::exporting::gltf {

OrderedJson& PhysicsDraft::physicsOf(std::size_t node) {
    OrderedJson& entry = file.asset.at("nodes", node);
    if (entry.contains("extensions") && entry["extensions"].contains(gltf_physics::rigidBodies))
        return entry["extensions"][gltf_physics::rigidBodies];
    return file.asset.extend(entry, gltf_physics::rigidBodies);
}

OrderedJson& PhysicsDraft::extrasOf(std::size_t node) {
    OrderedJson& extras = file.asset.at("nodes", node)["extras"][gltf_physics::extrasKey];
    if (!extras.is_object())
        extras = OrderedJson::object();
    return extras;
}

void PhysicsDraft::place(std::size_t node, const Transform& transform) {
    OrderedJson& entry = file.asset.at("nodes", node);
    if (transform.position != Vec3(0))
        entry["translation"] = exactly(transform.position);
    if (transform.rotation != noRotation)
        entry["rotation"] = numbersToJson(clamp(componentsOf(transform.rotation), -1.0, 1.0), 4);
    if (transform.scale != Vec3(1))
        entry["scale"] = exactly(transform.scale);
}

std::size_t PhysicsDraft::addHelper(const std::string& name, std::size_t parent, const Transform& transform) {
    const std::size_t node = file.asset.add("nodes", {{"name", name}});
    place(node, transform);
    extrasOf(node)[gltf_physics::helperKey] = true;
    (parent == noIndex ? file.asset.at("scenes", 0)["nodes"] : file.asset.at("nodes", parent)["children"])
        .push_back(node);
    return node;
}

void PhysicsDraft::keep(std::size_t index, const AttributeInfo& attribute) {
    extrasOf(file.nodes[index])[std::string(attribute.name)] =
        valueToJson(attribute, nodeAt(index).attributes.value(attribute));
}

void PhysicsDraft::noteUnseen(std::string_view what, std::size_t index) {
    const std::string cause = fmt::format("other programs will not see {}", what);
    if (index == noIndex)
        file.omissions.noteOfScene(cause);
    else
        file.omissions.note(cause, index);
}

OrderedJson exactly(const Vec3& vector) {
    return numbersToJson({vector, 0}, 3);
}

} // namespace orrery::exporting::gltf
