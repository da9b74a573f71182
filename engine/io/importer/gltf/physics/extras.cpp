#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/io/key_lists.h"
#include "engine/io/value_json.h"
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

Status readTrack(const std::string& name, const Json& json, Node& node) {
    const auto attribute = extraNamed(name, node.owner());
    ORRERY_TRY(attribute);
    const std::string text = json.dump();
    const auto tokens = indexJson(text);
    ORRERY_TRY(tokens);
    BlockReader blocks;
    UnknownKeys unknown;
    auto keys = readKeys(JsonView(text, *tokens), **attribute, blocks, unknown);
    ORRERY_TRY(keys);
    node.editTrack(**attribute).keys = *std::move(keys);
    return {};
}

/// A node's own keys are the originals of those.
void dropOverruledChannels(Assembly& assembly) {
    SceneBuilder& builder = assembly.draft.builder();
    std::vector<NodeId>& children = builder.childrenOf(assembly.draft.top());
    const auto first = std::ranges::find(children, NodeType::Clip, [&](NodeId id) { return builder.find(id)->type; });
    if (first == children.end())
        return;
    std::vector<Channel>& channels = builder.edit(*first).channels;
    std::erase_if(channels, [&](const Channel& channel) {
        return builder.find(channel.target)->track(*channel.track.attribute);
    });
    if (channels.empty() && std::next(first) == children.end()) {
        builder.erase(*first);
        children.erase(first);
    }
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
                check(readTrack(attribute, keys, node));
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
    for (const auto& [name, json] : assembly.description.settings.items())
        if (const Status read = readValue(name, json, builder.settings(), Owner::Settings); !read)
            assembly.draft.warn("some of the scene's extras are left out: " + read.error().message);
    assembly.draft.setDuration(builder.settings().get(attr::duration));
    dropOverruledChannels(assembly);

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
