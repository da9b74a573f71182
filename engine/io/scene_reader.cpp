#include "engine/core/text.h"
#include "engine/io/scene_format.h"
#include "engine/io/value_json.h"
#include "engine/scene/graph.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

/// Removes a key from an object, so that what remains at the end is unknown.
Json take(Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end())
        return {};
    Json value = std::move(*found);
    object.erase(found);
    return value;
}

Status expect(bool isRight, std::string_view what, std::string_view wanted, const Json& found) {
    if (isRight)
        return {};
    if (found.is_null())
        return fail("{} is missing; it must be {}", what, wanted);
    return fail("{} must be {}, not {}", what, wanted, excerpt(found));
}

Result<Json> takeList(Json& object, const char* key) {
    Json list = take(object, key);
    ORRERY_TRY(expect(list.is_null() || list.is_array(), key, "a list", list));
    return list;
}

Result<std::int64_t> takeId(Json& entry, std::string_view kind) {
    ORRERY_TRY(expect(entry.is_object(), fmt::format("a {}", kind), "an object", entry));
    const Json id = take(entry, "id");
    if (const auto number = wholeNumber(id))
        return *number;
    return fail("the {} {} needs a whole number as its id", kind, excerpt(entry));
}

Result<std::string> takeName(Json& entry, const std::string& fallback) {
    const Json name = take(entry, "name");
    ORRERY_TRY(expect(name.is_null() || name.is_string(), "name", "text", name));
    return name.is_null() ? fallback : name.get<std::string>();
}

bool isAnyGroup(const std::string& name) {
    return std::ranges::any_of(attributeTable(), [prefix = name + '.'](const AttributeInfo* attribute) {
        return attribute->name.starts_with(prefix);
    });
}

class SceneReader {
public:
    Result<LoadedScene> read(Json file) {
        ORRERY_TRY(checkVersion(file));
        ORRERY_TRY(readEach(file, "data", &SceneReader::readData));
        ORRERY_TRY(readSettings(take(file, "settings")));
        ORRERY_TRY(readEach(file, "materials", &SceneReader::readMaterial));
        ORRERY_TRY(readEach(file, "nodes", &SceneReader::readNode));
        draft_.settings().unknownSections = keepUnknown(file, "the file");
        ORRERY_TRY(checkReferences());
        auto scene = draft_.freeze();
        ORRERY_TRY(scene);
        return LoadedScene{*std::move(scene), std::move(warnings_)};
    }

private:
    static Status checkVersion(Json& file) {
        if (!file.is_object() || !file.contains("orrery"))
            return fail("not an Orrery scene: it has no \"orrery\" version");
        const Json version = take(file, "orrery");
        const std::int64_t number = wholeNumber(version).value_or(0);
        if (number > sceneFormatVersion)
            return fail("saved by a newer Orrery, in format version {}; this one reads up to {}", number,
                        sceneFormatVersion);
        return expect(number >= 1, "the \"orrery\" version", "a whole number from 1", version);
    }

    Status checkReferences() const {
        for (const NodeId id : joints_) {
            const Node& joint = *draft_.find(id);
            for (const auto* end : {&attr::jointA, &attr::jointB})
                if (const NodeId body = joint.get(*end); body != noNode && !draft_.find(body))
                    return fail("{}: {} is {}, but no node has that id", describe(joint), end->name, numberOf(body));
        }
        return {};
    }

    Status readEach(Json& file, const char* key, Status (SceneReader::*readEntry)(Json&)) {
        auto list = takeList(file, key);
        ORRERY_TRY(list);
        for (Json& entry : *list) {
            ORRERY_TRY((this->*readEntry)(entry));
            entry = nullptr;
        }
        return {};
    }

    Status readData(Json& entry) {
        const auto id = takeId(entry, "data block");
        ORRERY_TRY(id);
        Json text = take(entry, "base64");
        ORRERY_TRY(expect(text.is_string(), fmt::format("base64 of data block {}", *id), "text", text));
        if (!blocks_.emplace(*id, std::move(text.get_ref<std::string&>())).second)
            return fail("duplicate data block id {}", *id);
        return {};
    }

    Status readSettings(Json settings) {
        ORRERY_TRY(expect(settings.is_null() || settings.is_object(), "settings", "an object", settings));
        if (const Status read = readAttributes(settings, draft_.settings(), Owner::Settings); !read)
            return fail("settings: {}", read.error().message);
        draft_.settings().unknown = keepUnknown(settings, "settings");
        return {};
    }

    Status readMaterial(Json& entry) {
        const auto id = takeId(entry, "material");
        ORRERY_TRY(id);
        Material material;
        material.id = MaterialId{*id};
        const std::string place = fmt::format("material {}", *id);
        const Status read = takeName(entry, "").and_then([&](std::string name) {
            material.name = std::move(name);
            return readAttributes(entry, material, Owner::Material);
        });
        if (!read)
            return fail("{}: {}", place, read.error().message);
        material.unknown = keepUnknown(entry, place);
        return draft_.insert(std::move(material));
    }

    Status readNode(Json& entry) {
        const auto id = takeId(entry, "node");
        ORRERY_TRY(id);
        const auto name = takeName(entry, fmt::format("Node {}", *id));
        if (!name)
            return fail("node {}: {}", *id, name.error().message);
        Node node(*name);
        node.id = NodeId{*id};
        if (const Status read = readNodeContent(entry, node); !read)
            return fail("{}: {}", describe(node), read.error().message);
        if (!entry.empty())
            node.unknown = keepUnknown(entry, describe(node));
        if (node.type == NodeType::Joint)
            joints_.push_back(node.id);
        return draft_.insert(std::move(node));
    }

    Status readNodeContent(Json& entry, Node& node) {
        if (const Json type = take(entry, "type"); !type.is_null()) {
            const auto* known =
                std::ranges::find(nodeTypeNames, type.is_string() ? asciiLowerCase(type.get<std::string>()) : "");
            ORRERY_TRY(expect(known != nodeTypeNames.end(), "type",
                              fmt::format("one of {}", fmt::join(nodeTypeNames, ", ")), type));
            node.type = static_cast<NodeType>(known - nodeTypeNames.begin());
        }
        const auto children = takeList(entry, "children");
        ORRERY_TRY(children);
        for (const Json& child : *children) {
            const auto number = wholeNumber(child);
            ORRERY_TRY(expect(number.has_value(), "a child", "a node's id", child));
            node.children.push_back(NodeId{number.value_or(0)});
        }
        ORRERY_TRY(readTracks(entry, node));
        return readAttributes(entry, node, node.owner());
    }

    Status readTracks(Json& entry, Node& node) {
        Json tracks = take(entry, "tracks");
        ORRERY_TRY(expect(tracks.is_null() || tracks.is_object(), "tracks", "an object", tracks));
        for (auto track = tracks.begin(); track != tracks.end(); ++track) {
            const AttributeInfo* attribute = findAttribute(node.owner(), track.key());
            if (!attribute) {
                entry["tracks"][track.key()] = std::move(*track);
                continue;
            }
            ORRERY_TRY(expect(track->is_array(), "a track", "a list of keys", *track));
            std::vector<Key>& keys = node.editTrack(*attribute).keys;
            keys.reserve(track->size());
            for (Json& key : *track)
                if (const Status read = readKey(key, *attribute, keys.emplace_back()); !read)
                    return fail("key {} of {}: {}", keys.size(), attribute->name, read.error().message);
        }
        return {};
    }

    Status readKey(Json& entry, const AttributeInfo& attribute, Key& key) {
        ORRERY_TRY(expect(entry.is_object(), "a key", "an object with a time and a value", entry));
        const Json time = take(entry, "time");
        ORRERY_TRY(expect(time.is_number(), "time", "a number", time));
        key.time = time.get<double>();

        const Json given = take(entry, "value");
        if (given.is_null())
            return expect(false, "value", attribute.accepted(), given);
        auto value = valueFromJson(attribute, given);
        ORRERY_TRY(value);
        key.value = *std::move(value);

        if (const Json name = take(entry, "ease"); !name.is_null()) {
            const auto ease = Ease::named(name.is_string() ? name.get<std::string>() : excerpt(name));
            ORRERY_TRY(ease);
            key.ease = *ease;
        }
        for (const auto& [name, tangent] :
             {std::pair("in_tangent", &key.inTangent), std::pair("out_tangent", &key.outTangent)}) {
            const Json slope = take(entry, name);
            const auto numbers = numbersFromJson(slope);
            if (numbers && numbers->second == componentCount(key.value))
                *tangent = numbers->first;
            else
                ORRERY_TRY(expect(slope.is_null(), name, "as many numbers as the value", slope));
        }
        key.unknown = keepUnknown(entry, "a key");
        return {};
    }

    /// Takes what it knows out of `object`.
    Status readAttributes(Json& object, Entity& entity, Owner owner, const std::string& prefix = {}) {
        for (auto item = object.begin(); item != object.end();) {
            const std::string name = prefix + item.key();
            bool isKnown = false;
            if (const AttributeInfo* attribute = findAttribute(owner, name)) {
                auto value = readValue(*attribute, *item);
                ORRERY_TRY(value);
                entity.set(*attribute, *std::move(value));
                isKnown = true;
            } else if (isAttributeGroup(owner, name)) {
                ORRERY_TRY(expect(item->is_object() || item->is_null(), name, "an object", *item));
                ORRERY_TRY(readAttributes(*item, entity, owner, name + '.'));
                isKnown = item->empty();
            }
            item = isKnown ? object.erase(item) : std::next(item);
        }
        return {};
    }

    Result<Value> readValue(const AttributeInfo& attribute, const Json& json) {
        if (!attribute.isBulk() || !json.contains("data"))
            return valueFromJson(attribute, json);
        const auto block = blocks_.find(wholeNumber(json["data"]).value_or(-1));
        if (block == blocks_.end())
            return fail("{} refers to data block {}, which is not in the file", attribute.name, excerpt(json["data"]));
        const std::pair use(block->first, attribute.type);
        if (!unpacked_.contains(use))
            unpacked_.emplace(use, unpackBulk(attribute, block->second));
        return unpacked_.at(use);
    }

    /// Warns once for each name.
    std::string keepUnknown(const Json& rest, std::string_view place) {
        if (rest.empty())
            return {};
        std::vector<std::string> names;
        for (const auto& [key, value] : rest.items()) {
            if (key != "tracks" && !(value.is_object() && isAnyGroup(key)))
                names.push_back(key);
            else
                for (const auto& inner : value.items())
                    names.push_back(key + '.' + inner.key());
        }
        for (const std::string& name : names)
            if (warned_.insert(name).second)
                warnings_.push_back(
                    fmt::format("{} has the unknown key \"{}\"; it is kept, and has no effect", place, name));
        return rest.dump();
    }

    SceneBuilder draft_;
    std::map<std::int64_t, std::string> blocks_;
    std::map<std::pair<std::int64_t, ValueType>, Result<Value>> unpacked_;
    std::vector<NodeId> joints_;
    std::set<std::string> warned_;
    Warnings warnings_;
};

} // namespace

Result<LoadedScene> readScene(std::string_view text) {
    if (text.empty())
        return fail("the file is empty");
    auto file = parseJson(text);
    ORRERY_TRY(file);
    return SceneReader().read(*std::move(file));
}

} // namespace orrery
