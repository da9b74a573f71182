#include "engine/io/export/gltf/physics/physics_draft.h"
#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/io/key_lists.h"
#include "engine/io/value_json.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/settings.h"

#include <algorithm>

namespace orrery::exporting::gltf {
namespace {

/// More are samples, which the animation holds well enough.
constexpr std::size_t mostKeptTransformKeys = 1000;

/// By the start of an attribute's name.
constexpr auto unseenAttributes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"body.angular_damping", "damping"},
    {"body.asleep", "that a body starts asleep"},
    {"body.ccd", "that a body may tunnel"},
    {"body.damping", "damping"},
    {"body.dimensions", "that a body is in a 2D world"},
    {"body.lock_", "locked axes"},
    {"body.vehicle", "a vehicle's controls"},
    {"collider.rolling_friction", "rolling friction"},
    {"despawn", "when a node spawns or despawns"},
    {"joint.added_", "added forces and torques"},
    {"joint.armature", "armature"},
    {"joint.break_", "when a joint breaks"},
    {"joint.follows", "gearing"},
    {"joint.max_sp", "top speeds"},
    {"push.impulse", "pushes"},
    {"script.source", "scripts"},
    {"spawn", "when a node spawns or despawns"},
    {"trigger.", "the wind or gravity in a trigger"},
});

/// Whether the node, its motion, its colliders or its joint have it, or have kept it.
bool isWrittenElsewhere(const AttributeInfo& attribute) {
    constexpr auto starts = std::to_array<std::string_view>(
        {"body.angular_velocity", "body.density", "body.gravity_factor", "body.inertia", "body.mass", "body.type",
         "body.velocity", "collider.friction", "collider.groups", "collider.hulls", "collider.ignores",
         "collider.offset", "collider.restitution", "collider.rotation", "collider.size", "collider.trigger",
         "collider.type", "joint."});
    return attribute.section == attr::position.section ||
           std::ranges::any_of(starts, [&](std::string_view start) { return attribute.name.starts_with(start); });
}

/// By occurrence: whether its transform has a say in physics.
std::vector<bool> placesPhysics(const Playback& playback) {
    const Occurrences& occurrences = playback.occurrences();
    std::vector<bool> matters(occurrences.size());
    for (const std::size_t index : playback.timeline->actors()) {
        matters[index] = true;
        if (occurrences[index].node->collides())
            forEachPart(occurrences, index, [&](std::size_t part) { matters[part] = true; });
    }
    for (std::size_t index = matters.size(); index-- > 0;)
        if (matters[index] && occurrences[index].parent != noIndex)
            matters[occurrences[index].parent] = true;
    return matters;
}

OrderedJson keysOf(const Track& track) {
    OrderedJson keys = OrderedJson::array();
    for (const Key& key : track.keys) {
        std::string text;
        appendKey(text, *track.attribute, key);
        keys.push_back(OrderedJson::parse(text));
    }
    return keys;
}

/// The animation has eases only as samples, and keys only as floats.
void keepTracks(PhysicsDraft& draft, std::size_t index, bool matters) {
    for (const Track& track : draft.nodeAt(index).tracks) {
        const AttributeInfo& attribute = *track.attribute;
        if (!gltf_physics::canBeExtra(attribute))
            continue;
        if (attribute.section != attr::position.section)
            draft.noteUnseen(fmt::format("the keys of {}", attribute.name), index);
        else if (!matters || track.clip != noNode || track.keys.size() > mostKeptTransformKeys)
            continue;
        draft.extrasOf(draft.file.nodes[index])["tracks"][std::string(attribute.name)] = keysOf(track);
    }
}

void keepValues(PhysicsDraft& draft, std::size_t index) {
    const Node& node = draft.nodeAt(index);
    for (const auto& [attribute, value] : node.attributes.entries()) {
        if (gltf_physics::canBeExtra(*attribute) && !isWrittenElsewhere(*attribute))
            draft.keep(index, *attribute);
        const bool isStated = attribute == &attr::bodyLockRotation && valueAs<Axes>(value) == Axes::XYZ;
        for (const auto& [start, what] : unseenAttributes)
            if (attribute->name.starts_with(start) && !isStated &&
                (!attribute->appliesTo || attribute->appliesTo(node)))
                draft.noteUnseen(what, index);
    }
    if (node.isPhysicsRoot() || node.type == NodeType::Push || node.type == NodeType::Terrain)
        draft.extrasOf(draft.file.nodes[index])["type"] = nameOf(node.type);
    if (node.isPhysicsRoot())
        draft.noteUnseen("a world's own gravity and settings", index);
    if (findShift(draft.playback.timeline->shifts(), index)) { // The file has it as its joints pose it.
        draft.keep(index, attr::position);
        draft.keep(index, attr::rotation);
        draft.keep(index, attr::scale);
    }
}

/// Null unless it moves something that matters.
OrderedJson entryOfClip(const PhysicsDraft& draft, const Node& clip, const std::vector<bool>& matters) {
    std::map<std::pair<NodeId, const AttributeInfo*>, const Track*> originals;
    for (const auto& [target, track] : clip.channels) {
        if (track.keys.size() > mostKeptTransformKeys)
            return nullptr;
        if (track.attribute->section == attr::position.section)
            originals[{target, track.attribute}] = &track;
    }
    std::vector<std::pair<std::size_t, const Track*>> played;
    for (std::size_t index = 0; index < matters.size(); ++index)
        for (const Track& track : draft.nodeAt(index).tracks)
            if (const auto found = originals.find({draft.nodeAt(index).id, track.attribute});
                track.clip == clip.id && found != originals.end() && draft.file.outline[index].isKept)
                played.emplace_back(index, found->second);
    if (std::ranges::none_of(played, [&](const auto& each) { return matters[each.first]; }))
        return nullptr;

    OrderedJson entry{{"name", clip.name}};
    for (const auto& [attribute, value] : clip.attributes.entries())
        if (attribute->section == attr::clipPlays.section)
            entry[std::string(attribute->name)] = valueToJson(*attribute, value);
    for (const auto& [index, track] : played)
        entry["channels"].push_back(
            {{"node", draft.file.nodes[index]}, {"attribute", track->attribute->name}, {"keys", keysOf(*track)}});
    return entry;
}

void keepSettings(PhysicsDraft& draft, const std::vector<bool>& matters) {
    const Settings& settings = draft.playback.scene().settings();
    OrderedJson kept{{attr::duration.name, jsonNumber(settings.get(attr::duration))}};
    for (const auto& [attribute, value] : settings.attributes.entries())
        if (gltf_physics::canBeExtra(*attribute))
            kept[std::string(attribute->name)] = valueToJson(*attribute, value);
    for (const NodeId id : draft.playback.scene().clips())
        if (const Node& clip = draft.playback.scene().node(id); clip.get(attr::clipPlays))
            if (OrderedJson entry = entryOfClip(draft, clip, matters); !entry.is_null())
                kept[gltf_physics::clipsKey].push_back(std::move(entry));
    draft.file.asset.at("scenes", 0)["extras"][gltf_physics::extrasKey] = std::move(kept);
    if (settings.attributes.isSet(attr::gravity))
        draft.noteUnseen("gravity", noIndex);
}

} // namespace

void addRemainder(PhysicsDraft& draft) {
    const std::vector<bool> matters = placesPhysics(draft.playback);
    for (std::size_t index = 0; index < matters.size(); ++index) {
        const Node& node = draft.nodeAt(index);
        if (!draft.file.outline[index].isKept || (node.type == NodeType::Joint && !draft.playback.findJoint(index)))
            continue;
        keepValues(draft, index);
        keepTracks(draft, index, matters[index]);
    }
    keepSettings(draft, matters);
}

} // namespace orrery::exporting::gltf
