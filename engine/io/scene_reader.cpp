#include "engine/core/text.h"
#include "engine/io/files/file_limits.h"
#include "engine/io/key_lists.h"
#include "engine/io/scene_format.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/scene_builder.h"

#include <algorithm>

namespace orrery {
namespace {

using Names = std::initializer_list<std::string_view>;

bool isAmong(std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

Status expectListIfAny(std::string_view name, JsonView value) {
    return value.isNull() || value.isList() ? Status() : wrongValue(name, "a list", value);
}

Status expectObjectIfAny(std::string_view name, JsonView value) {
    return value.isNull() || value.isObject() ? Status() : wrongValue(name, "an object", value);
}

Status within(std::string_view place, const Status& status) {
    return status ? status : fail("{}: {}", place, status.error().message);
}

Result<std::int64_t> readId(JsonView entry, std::string_view kind) {
    if (!entry.isObject())
        return wrongValue(fmt::format("a {}", kind), "an object", entry);
    if (const auto number = wholeNumber(entry["id"].toJson()))
        return *number;
    return fail("the {} {} needs a whole number as its id", kind, excerpt(entry.toJson()));
}

Result<NodeId> readNodeId(std::string_view what, JsonView id) {
    if (const auto number = wholeNumber(id.toJson()))
        return NodeId{*number};
    return wrongValue(what, "a node's id", id);
}

Result<NodeType> readType(JsonView type) {
    if (type.isNull())
        return NodeType::Mob;
    const auto* known = std::ranges::find(nodeTypeNames, type.isText() ? asciiLowerCase(type.text()) : "");
    if (known == nodeTypeNames.end())
        return wrongValue("type", fmt::format("one of {}", fmt::join(nodeTypeNames, ", ")), type);
    return static_cast<NodeType>(known - nodeTypeNames.begin());
}

Status checkVersion(JsonView version) {
    if (version.isNull())
        return fail("not an Orrery scene: it has no \"orrery\" version");
    const std::int64_t number = wholeNumber(version.toJson()).value_or(0);
    if (number > sceneFormatVersion)
        return fail("saved by a newer Orrery, in format version {}; this one reads up to {}", number,
                    sceneFormatVersion);
    return number >= 1 ? Status() : wrongValue("the \"orrery\" version", "a whole number from 1", version);
}

/// `"body.mass": 1` and `"body": {"mass": 1}` are one key.
Status checkNotAlsoInGroup(JsonView object, std::string_view name, JsonView value) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos)
        return {};
    for (const auto& [key, other] : object[name.substr(0, dot)].members())
        if (key == name.substr(dot + 1))
            return fail("the key \"{}\" is given twice, on line {} and in \"{}\" on line {}; remove one", name,
                        value.line(), name.substr(0, dot), other.line());
    return {};
}

class SceneReader {
public:
    Status read(JsonView file) {
        ORRERY_TRY(checkVersion(file["orrery"]));
        ORRERY_TRY(readEach(file, "data", &SceneReader::readData));
        ORRERY_TRY(checkCounts(file));
        ORRERY_TRY(readSettings(file["settings"]));
        ORRERY_TRY(readEach(file, "materials", &SceneReader::readMaterial));
        ORRERY_TRY(readEach(file, "nodes", &SceneReader::readNode));
        for (const auto& [clip, channels] : clips_)
            ORRERY_TRY(within(describe(*draft_.find(clip)), readChannels(clip, channels)));

        Json rest;
        for (const auto& [name, value] : file.members())
            if (!isAmong(name, {"orrery", "data", "settings", "materials", "nodes"}))
                rest[name] = value.toJson();
        draft_.settings().unknownSections = unknown_.keep(rest, "the file");
        for (const NodeId id : referrers_)
            ORRERY_TRY(checkReferences(*draft_.find(id)));
        return {};
    }

    Result<LoadedScene> finish() {
        blocks_ = {};
        return draft_.freeze().map([&](Scene scene) { return LoadedScene{std::move(scene), unknown_.warnings()}; });
    }

private:
    /// Before any of it takes memory. Each node has a path of its own.
    Status checkCounts(JsonView file) {
        std::size_t keys = 0;
        for (const JsonView node : file["nodes"].items()) {
            for (const auto& track : node["tracks"].members())
                keys += countKeys(track.value, blocks_);
            for (const JsonView channel : node["channels"].items())
                keys += countKeys(channel["keys"], blocks_);
        }
        for (const auto& [what, count, most] :
             {std::tuple("nodes", file["nodes"].size(), mostPaths),
              std::tuple("materials", file["materials"].size(), mostMaterials), std::tuple("keys", keys, mostKeys)})
            if (count > most)
                return fail("it has {} {}, and a scene can have at most {}", count, what, most);
        return {};
    }

    /// SceneBuilder would let go of a missing node without a word, as suits one that was deleted.
    Status checkReferences(const Node& node) const {
        const auto check = [&](const AttributeInfo& attribute, NodeId id) -> Status {
            if (id == noNode || draft_.find(id))
                return {};
            return fail("{}: {} {} {}, but no node has that id", describe(node), attribute.name,
                        attribute.isBulk() ? "lists" : "is", numberOf(id));
        };
        for (const auto* end : attr::jointReferences)
            ORRERY_TRY(check(*end, node.get(*end)));
        for (const std::int64_t bone : node.get(attr::skinBones))
            ORRERY_TRY(check(attr::skinBones, NodeId{bone}));
        return {};
    }

    Status readEach(JsonView file, std::string_view section, Status (SceneReader::*readEntry)(JsonView)) {
        ORRERY_TRY(expectListIfAny(section, file[section]));
        for (const JsonView entry : file[section].items())
            ORRERY_TRY((this->*readEntry)(entry));
        return {};
    }

    Status readData(JsonView entry) {
        return readId(entry, "data block").and_then([&](std::int64_t id) { return blocks_.add(id, entry["base64"]); });
    }

    Status readSettings(JsonView settings) {
        ORRERY_TRY(expectObjectIfAny("settings", settings));
        Json rest;
        ORRERY_TRY(within("settings", readAttributes(settings, {}, draft_.settings(), Owner::Settings, rest)));
        draft_.settings().unknown = unknown_.keep(rest, "settings");
        return {};
    }

    Status readMaterial(JsonView entry) {
        const auto id = readId(entry, "material");
        ORRERY_TRY(id);
        const std::string place = fmt::format("material {}", *id);
        Material material;
        material.id = MaterialId{*id};
        if (const JsonView name = entry["name"]; name.isText())
            material.name = name.text();
        else if (!name.isNull())
            return within(place, wrongValue("name", "text", name));
        Json rest;
        ORRERY_TRY(within(place, readAttributes(entry, {"id", "name"}, material, Owner::Material, rest)));
        material.unknown = unknown_.keep(rest, place);
        return draft_.insert(std::move(material));
    }

    Status readNode(JsonView entry) {
        const auto id = readId(entry, "node");
        ORRERY_TRY(id);
        const JsonView name = entry["name"];
        if (!name.isText() && !name.isNull())
            return within(fmt::format("node {}", *id), wrongValue("name", "text", name));
        Node node(name.isText() ? name.text() : fmt::format("Node {}", *id));
        node.id = NodeId{*id};
        Json rest;
        if (const Status read = readNodeContent(entry, node, rest); !read)
            return within(describe(node), read);
        if (!rest.is_null())
            node.unknown = unknown_.keep(rest, describe(node));
        if (node.type == NodeType::Joint || node.attributes.isSet(attr::skinBones))
            referrers_.push_back(node.id);
        if (node.type == NodeType::Clip)
            clips_.emplace_back(node.id, entry["channels"]);
        return draft_.insert(std::move(node));
    }

    Status readNodeContent(JsonView entry, Node& node, Json& rest) {
        const auto type = readType(entry["type"]);
        ORRERY_TRY(type);
        node.type = *type;
        const JsonView children = entry["children"];
        ORRERY_TRY(expectListIfAny("children", children));
        for (const JsonView child : children.items()) {
            const auto id = readNodeId("a child", child);
            ORRERY_TRY(id);
            node.children.push_back(*id);
        }
        ORRERY_TRY(readTracks(entry["tracks"], node, rest));
        if (node.type == NodeType::Clip)
            return readAttributes(entry, {"id", "name", "type", "children", "tracks", "channels"}, node, NodeType::Clip,
                                  rest);
        return readAttributes(entry, {"id", "name", "type", "children", "tracks"}, node, node.owner(), rest);
    }

    Status readTracks(JsonView tracks, Node& node, Json& rest) {
        ORRERY_TRY(expectObjectIfAny("tracks", tracks));
        for (const auto& [name, list] : tracks.members()) {
            if (const AttributeInfo* attribute = findAttribute(node.owner(), name)) {
                auto keys = readKeys(list, *attribute, blocks_, unknown_);
                ORRERY_TRY(keys);
                node.editTrack(*attribute).keys = *std::move(keys);
            } else {
                rest["tracks"][name] = list.toJson();
            }
        }
        return {};
    }

    /// After all the nodes, since an attribute's name has a meaning only for the type of its target.
    Status readChannels(NodeId clip, JsonView channels) {
        ORRERY_TRY(expectListIfAny("channels", channels));
        std::vector<Channel> list;
        for (const JsonView entry : channels.items())
            if (const Status read = readChannel(entry, list.emplace_back()); !read)
                return within(fmt::format("channel {}", list.size()), read);
        draft_.edit(clip).channels = std::move(list);
        return {};
    }

    Status readChannel(JsonView entry, Channel& channel) {
        if (!entry.isObject())
            return wrongValue("a channel", "an object with a node, an attribute and keys", entry);
        const auto id = readNodeId("node", entry["node"]);
        ORRERY_TRY(id);
        const Node* target = draft_.find(*id);
        if (!target)
            return fail("node is {}, but no node has that id", numberOf(*id));
        const JsonView name = entry["attribute"];
        const AttributeInfo* attribute = name.isText() ? findAttribute(target->owner(), name.text()) : nullptr;
        if (!attribute)
            return wrongValue("attribute", fmt::format("an attribute of {}", describe(*target)), name);
        auto keys = readKeys(entry["keys"], *attribute, blocks_, unknown_);
        ORRERY_TRY(keys);
        channel = {*id, {attribute, *std::move(keys)}};
        for (const auto& member : entry.members())
            if (!isAmong(member.name, {"node", "attribute", "keys"}))
                unknown_.drop(member.name, "a channel");
        return {};
    }

    /// Reads all members but the `others`, and puts those that are no attribute in `rest`.
    Status readAttributes(JsonView object, Names others, Entity& entity, Owner owner, Json& rest,
                          const std::string& prefix = {}) {
        for (const auto& [key, json] : object.members()) {
            if (isAmong(key, others))
                continue;
            const std::string name = prefix + key;
            if (const AttributeInfo* attribute = findAttribute(owner, name)) {
                if (prefix.empty())
                    ORRERY_TRY(checkNotAlsoInGroup(object, name, json));
                auto value = blocks_.valueOf(*attribute, json);
                ORRERY_TRY(value);
                entity.set(*attribute, *std::move(value));
            } else if (isAttributeGroup(owner, name)) {
                ORRERY_TRY(expectObjectIfAny(name, json));
                Json inner;
                ORRERY_TRY(readAttributes(json, {}, entity, owner, inner, name + '.'));
                if (!inner.is_null())
                    rest[key] = std::move(inner);
            } else {
                rest[key] = json.toJson();
            }
        }
        return {};
    }

    SceneBuilder draft_;
    BlockReader blocks_;
    UnknownKeys unknown_;
    std::vector<NodeId> referrers_;
    std::vector<std::pair<NodeId, JsonView>> clips_;
};

} // namespace

Result<LoadedScene> readScene(std::string_view text) try {
    if (text.empty())
        return fail("the file is empty");
    SceneReader reader;
    // The index is gone before the scene is frozen, which lowers the peak of memory.
    ORRERY_TRY(indexJson(text).and_then([&](const auto& tokens) { return reader.read(JsonView(text, tokens)); }));
    return reader.finish();
} catch (const std::bad_alloc&) {
    return outOfMemory();
}

} // namespace orrery
