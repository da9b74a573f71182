#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/io/importer/gltf/physics/fields.h"
#include "engine/io/key_lists.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

using gltf_physics::canBeExtra;
using gltf_physics::frameOfKey;
using gltf_physics::helperKey;

/// Drops the attributes that the type does not have, and any components.
void changeType(SceneBuilder& builder, NodeId id, NodeType type) {
    const std::vector<NodeId> shapes = ownShapesOf(builder, id);
    Node& node = builder.edit(id);
    node.type = type;
    const AttributeSet before = node.attributes;
    for (const auto& [attribute, value] : before.entries())
        if (!attribute->owners.contains(type))
            node.attributes.reset(*attribute);
    for (const NodeId part : shapes) {
        if (part == id)
            continue;
        if (type == NodeType::Terrain)
            node.set(attr::material, builder.find(part)->attributes.value(attr::material));
        if (builder.find(part)->children.empty()) {
            std::erase(node.children, part);
            builder.erase(part);
        }
    }
}

void restoreDigits(const tinygltf::Node& source, Node& node) {
    const auto restore = [&](const AttributeInfo& attribute, const Value& value) {
        if (const auto stored = attribute.validate(value))
            node.set(attribute, *stored);
    };
    if (!source.matrix.empty())
        return;
    restore(attr::position, vectorOr(source.translation, Vec3(0)));
    restore(attr::scale, vectorOr(source.scale, Vec3(1)));
    const Quat rotation = quatFromComponents(vectorOr(source.rotation, Vec4(0, 0, 0, 1)));
    if (const Quat readable = node.get(attr::rotation); readable != rotation && readable != -rotation)
        restore(attr::rotation, rotation);
}

Result<const AttributeInfo*> extraNamed(const std::string& name, Owner owner) {
    const AttributeInfo* attribute = findAttribute(owner, name);
    if (!attribute || !canBeExtra(*attribute))
        return fail("{} is no attribute that they can hold", cleanName(name));
    return attribute;
}

Status readValue(const std::string& name, const Json& json, Entity& entity, Owner owner) {
    return extraNamed(name, owner).and_then([&](const AttributeInfo* attribute) {
        return valueFromJson(*attribute, json).map([&](const Value& value) { entity.set(*attribute, value); });
    });
}

Result<Track> trackFrom(const std::string& name, const Json& json, Owner owner) {
    const auto attribute = extraNamed(name, owner);
    ORRERY_TRY(attribute);
    const std::string text = json.dump();
    const auto tokens = indexJson(text);
    ORRERY_TRY(tokens);
    BlockReader blocks;
    UnknownKeys unknown;
    auto keys = readKeys(JsonView(text, *tokens), **attribute, blocks, unknown);
    ORRERY_TRY(keys);
    Track track{*attribute, *std::move(keys)};
    ORRERY_TRY(normalise(track, owner));
    return track;
}

Result<Node> clipFrom(const Assembly& assembly, const Json& entry) {
    const Fields fields(&entry, "a clip", assembly.draft);
    Node clip(fields.text("name"), NodeType::Clip);
    for (const AttributeInfo* attribute : attributeTable()) {
        if (attribute->section != attr::clipPlays.section || !entry.contains(attribute->name))
            continue;
        const auto value = valueFromJson(*attribute, entry[attribute->name]);
        ORRERY_TRY(value);
        clip.set(*attribute, *value);
    }
    std::set<std::pair<NodeId, const AttributeInfo*>> animated;
    for (std::size_t number = 0; const Fields& channel : fields.objects("channels")) {
        const NodeId target = assembly.idOf(channel.index("node", assembly.file.model.nodes.size()).value_or(-1));
        if (target == noNode)
            return fail("a clip's channel has no node");
        const auto track = trackFrom(channel.text("attribute"), entry["channels"][number++].value("keys", Json()),
                                     assembly.edit(target).owner());
        ORRERY_TRY(track);
        if (!track->keys.empty() && animated.emplace(target, track->attribute).second)
            clip.channels.push_back({target, *track});
    }
    return clip;
}

/// The file's animations hold samples of the keys that the extras have brought back.
void dropSamples(Assembly& assembly, std::span<const Node> originals) {
    SceneBuilder& builder = assembly.draft.builder();
    std::set<std::pair<NodeId, const AttributeInfo*>> restored;
    for (const Node& clip : originals)
        for (const auto& [target, track] : clip.channels)
            restored.emplace(target, track.attribute);
    std::erase_if(builder.childrenOf(assembly.draft.top()), [&](NodeId id) {
        Node& clip = builder.edit(id);
        if (clip.type != NodeType::Clip ||
            (!clip.get(attr::clipPlays) && std::ranges::count(originals, clip.name, &Node::name) == 0))
            return false;
        std::erase_if(clip.channels, [&](const Channel& channel) {
            return builder.find(channel.target)->track(*channel.track.attribute) ||
                   restored.contains({channel.target, channel.track.attribute});
        });
        if (!clip.channels.empty())
            return false;
        builder.erase(id);
        return true;
    });
}

void restoreScene(Assembly& assembly) {
    Settings& settings = assembly.draft.builder().settings();
    const auto check = [&](const Status& status) {
        if (!status)
            assembly.draft.warn("some of the scene's extras are left out: " + status.error().message);
    };
    std::vector<Node> clips;
    for (const auto& [name, json] : assembly.description.settings.items()) {
        if (name != gltf_physics::clipsKey)
            check(readValue(name, json, settings, Owner::Settings));
        else
            for (const Json& entry : json)
                check(clipFrom(assembly, entry).map([&](const Node& clip) { clips.push_back(clip); }));
    }
    assembly.draft.setDuration(settings.get(attr::duration));
    dropSamples(assembly, clips);
    for (Node& clip : clips)
        assembly.draft.addNode(std::move(clip), assembly.draft.top());
}

} // namespace

void restoreNodes(const PhysicsDescription& description, const PlacedModel& file, ModelDraft& draft) {
    const auto retype = [&](int index, NodeType type) {
        if (const auto found = file.placed.find(index); found != file.placed.end())
            changeType(draft.builder(), found->second.id, type);
    };
    for (const auto& [index, placed] : file.placed)
        restoreDigits(*itemAt(file.model.nodes, index), draft.builder().edit(placed.id));
    for (const auto& [index, terms] : description.nodes) {
        for (const NodeType type : {NodeType::PhysicsRoot, NodeType::PhysicsRoot2D, NodeType::Push, NodeType::Terrain})
            if (terms.extras.value("type", Json()) == nameOf(type))
                retype(index, type);
        if (terms.link)
            retype(jointNodeOf(index, terms), NodeType::Joint);
    }
}

int jointNodeOf(int index, const NodeTerms& terms) {
    const Json owner = terms.extras.value(frameOfKey, Json());
    return owner.is_number_unsigned() ? owner.get<int>() : index;
}

void applyExtras(Assembly& assembly, NodeId id, const Json& extras) {
    if (extras.empty())
        return;
    Node node = assembly.edit(id);
    const auto check = [&](const Status& status) {
        if (!status)
            assembly.warn(id, "some extras are left out: " + status.error().message);
        return status.has_value();
    };
    for (const auto& [name, json] : extras.items()) {
        if (name == "tracks") {
            for (const auto& [attribute, keys] : json.items())
                check(trackFrom(attribute, keys, node.owner()).map([&](const Track& track) {
                    node.editTrack(*track.attribute) = track;
                }));
        } else if (name == attr::jointFollows.name) {
            node.set(attr::jointFollows, numberOf(json.is_number_unsigned() ? assembly.idOf(json.get<int>()) : noNode));
        } else if (name != "type" && name != helperKey && name != frameOfKey) {
            check(readValue(name, json, node, node.owner()));
        }
    }
    if (check(normalise(node)))
        assembly.edit(id) = std::move(node);
}

void finishRestoring(Assembly& assembly) {
    SceneBuilder& builder = assembly.draft.builder();
    restoreScene(assembly);
    for (const auto& [id, index] : assembly.indices) {
        Node& node = builder.edit(id);
        if (!assembly.termsOf(id).extras.contains(helperKey) || node.type != NodeType::Mob || node.hasBody())
            continue;
        if (node.hasShape() || !node.children.empty()) {
            node.set(attr::component, true);
        } else {
            std::erase(builder.childrenOf(assembly.tree.parentOf(id)), id);
            builder.erase(id);
        }
    }
}

} // namespace orrery::gltf
