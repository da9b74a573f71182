#include "engine/authoring/values.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/joints/joint_start.h"
#include "engine/authoring/names.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

/// The one time at which physics reads the attribute, if at the playhead it only says how a body starts.
std::optional<double> startTime(const Node& node, const AttributeInfo& attribute, double playhead) {
    if (isCoordinate(attribute))
        return 0;
    if (&attribute == &attr::bodyVelocity && !node.isEver(BodyType::Character))
        return node.get(attr::spawn);
    if (&attribute == &attr::position ||
        (&attribute == &attr::rotation && valueAt(node, attr::bodyType, playhead) != BodyType::Character))
        return simulatedSince(node, playhead);
    return std::nullopt;
}

double editTime(const Node& node, const AttributeInfo& attribute, double playhead) {
    return startTime(node, attribute, playhead).value_or(playhead);
}

Status checkMaterial(const Scene& scene, MaterialId material) {
    if (!scene.materials().find(material))
        return fail("no material has id {}", numberOf(material));
    return {};
}

} // namespace

void setValue(SceneBuilder& draft, NodeId node, const AttributeInfo& attribute, const Value& value,
              const Keying& keying) {
    Node& target = draft.edit(node);
    if (!target.track(attribute)) {
        if (!keying.autoKey || !attribute.animatable || startTime(target, attribute, keying.time)) {
            target.set(attribute, value);
            return;
        }
        if (keying.time > 0)
            putKey(target, attribute, 0, target.attributes.value(attribute));
    }
    putKey(target, attribute, editTime(target, attribute, keying.time), value);
}

void putKey(Node& node, const AttributeInfo& attribute, double time, Value value) {
    Track& track = node.editTrack(attribute);
    time = track.folded(time);
    Key key{time};
    if (const Key* old = track.keyAt(time))
        key = *old;
    else if (const auto next = std::ranges::upper_bound(track.keys, time, {}, &Key::time); next != track.keys.begin())
        key.ease = std::prev(next)->ease;
    key.value = resolvedValue(node, attribute, std::move(value));
    track.put(std::move(key));
}

Value editableValue(const Node& node, const AttributeInfo& attribute, double time) {
    return valueAt(node, attribute, editTime(node, attribute, time));
}

Result<Scene> setValues(const Scene& scene, std::span<const NodeId> nodes, const AttributeInfo& attribute,
                        const std::function<Value(const Value& current)>& change, const Keying& keying) {
    ORRERY_TRY(checkNodes(scene, nodes));
    SceneBuilder draft(scene);
    for (const NodeId id : nodes) {
        const Node& node = scene.node(id);
        if (!attribute.owners.contains(node.owner()))
            continue;
        const auto value =
            attribute.validate(change(resolvedValue(node, attribute, editableValue(node, attribute, keying.time))));
        ORRERY_TRY(value);
        setValue(draft, id, attribute, *value, keying);
    }
    if (&attribute == &attr::bodyType)
        flattenNewBodies(draft, scene, nodes);
    return draft.freeze();
}

Result<MaterialAdded> addMaterial(const Scene& scene, std::span<const NodeId> nodes, Material material) {
    ORRERY_TRY(checkNodes(scene, nodes));
    material.name = NamePool::ofMaterials(scene).claim(material.name.empty() ? "Material" : material.name);
    SceneBuilder draft(scene);
    const MaterialId added = draft.add(std::move(material));
    for (const NodeId id : nodes)
        if (attr::material.owners.contains(scene.node(id).owner()))
            draft.edit(id).set(attr::material, numberOf(added));
    return draft.freeze().map([&](Scene edited) { return MaterialAdded{std::move(edited), added}; });
}

Result<Scene> renameMaterial(const Scene& scene, MaterialId material, std::string name) {
    ORRERY_TRY(checkMaterial(scene, material));
    if (name.empty())
        return fail("a name cannot be empty");
    SceneBuilder draft(scene);
    draft.edit(material).name = std::move(name);
    return draft.freeze();
}

Result<Scene> removeMaterial(const Scene& scene, MaterialId material) {
    ORRERY_TRY(checkMaterial(scene, material));
    SceneBuilder draft(scene);
    draft.erase(material);
    scene.nodes().forEach([&](const Node& node) {
        if (node.get(attr::material) == material)
            draft.edit(node.id).attributes.reset(attr::material);
    });
    return draft.freeze();
}

} // namespace orrery
