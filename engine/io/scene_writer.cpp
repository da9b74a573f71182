#include "engine/io/scene_format.h"
#include "engine/io/value_json.h"
#include "engine/scene/graph.h"

namespace orrery {
namespace {

/// Larger meshes and all images go to the end of the file, once each.
constexpr std::size_t mostInlineBytes = 768;
/// Rows are written by people and read by other programs, so far more of them stay in place.
constexpr std::size_t mostInlineRowBytes = std::size_t{16} << 10;

bool isBlock(const AttributeInfo& attribute, const Value& value) {
    const std::size_t most = attribute.type == ValueType::IntegerRows ? mostInlineRowBytes : mostInlineBytes;
    return attribute.type == ValueType::Image || (attribute.isBulk() && bulkBytes(value) > most);
}

void mergeUnknown(OrderedJson& object, const OrderedJson& unknown) {
    for (const auto& [key, value] : unknown.items()) {
        if (!object.contains(key))
            object[key] = value;
        else if (value.is_object() && object[key].is_object())
            mergeUnknown(object[key], value);
    }
}

void addUnknown(OrderedJson& object, const std::string& unknown) {
    if (!unknown.empty())
        mergeUnknown(object, OrderedJson::parse(unknown));
}

OrderedJson keyToJson(const AttributeInfo& attribute, const Key& key) {
    OrderedJson json{{"time", jsonNumber(key.time)}, {"value", valueToJson(attribute, key.value)}};
    if (key.ease != Ease{})
        json["ease"] = key.ease.name();
    if (key.inTangent)
        json["in_tangent"] = numbersToJson(*key.inTangent, componentCount(key.value));
    if (key.outTangent)
        json["out_tangent"] = numbersToJson(*key.outTangent, componentCount(key.value));
    addUnknown(json, key.unknown);
    return json;
}

/// Lays out the outer `levels` with an entry to a line, so that a change to one value changes one line.
void appendIndented(std::string& text, const OrderedJson& value, std::size_t indent, int levels) {
    if (levels == 0 || !value.is_structured() || value.empty()) {
        text += compactText(value);
        return;
    }
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text += item == value.begin() ? "\n" : ",\n";
        text.append(indent + 2, ' ');
        if (value.is_object())
            text += compactText(item.key()) + ": ";
        const bool isTracks = value.is_object() && item.key() == "tracks";
        appendIndented(text, *item, indent + 2, isTracks ? 2 : levels - 1);
    }
    text += '\n';
    text.append(indent, ' ');
    text += value.is_array() ? ']' : '}';
}

class SceneWriter {
public:
    std::string write(const Scene& scene) {
        text_ = fmt::format("{{\n  \"orrery\": {}", sceneFormatVersion);
        if (const auto settings = withAttributes(OrderedJson::object(), scene.settings()); !settings.empty())
            section("settings", settings);

        OrderedJson materials = OrderedJson::array();
        scene.materials().forEach([&](const Material& material) { materials.push_back(materialToJson(material)); });
        if (!materials.empty())
            section("materials", materials);

        // Node by node: a tree of the whole file would take many times its size.
        text_ += ",\n  \"nodes\": [";
        for (const NodeId id : reachableFrom(scene, scene.roots())) {
            text_ += text_.back() == '[' ? "\n    " : ",\n    ";
            appendIndented(text_, nodeToJson(scene.node(id)), 4, 1);
        }
        text_ += text_.back() == '[' ? "]" : "\n  ]";

        OrderedJson unknown = OrderedJson::object();
        addUnknown(unknown, scene.settings().unknownSections);
        for (const auto& [key, value] : unknown.items())
            section(key, value);
        if (!blocks_.empty())
            section("data", blocks_);
        return std::move(text_) + "\n}\n";
    }

private:
    void section(const std::string& key, const OrderedJson& value) {
        text_ += ",\n  " + compactText(key) + ": ";
        appendIndented(text_, value, 2, 1);
    }

    OrderedJson materialToJson(const Material& material) {
        OrderedJson json{{"id", numberOf(material.id)}};
        if (!material.name.empty())
            json["name"] = material.name;
        return withAttributes(std::move(json), material);
    }

    OrderedJson nodeToJson(const Node& node) {
        OrderedJson json{{"id", numberOf(node.id)}, {"name", node.name}};
        if (node.type != NodeType::Mob)
            json["type"] = nameOf(node.type);
        for (const NodeId child : node.children)
            json["children"].push_back(numberOf(child));
        addAttributes(json, node);
        for (const Track& track : node.tracks)
            for (const Key& key : track.keys)
                json["tracks"][std::string(track.attribute->name)].push_back(keyToJson(*track.attribute, key));
        addUnknown(json, node.unknown);
        return json;
    }

    OrderedJson withAttributes(OrderedJson json, const Entity& entity) {
        addAttributes(json, entity);
        addUnknown(json, entity.unknown);
        return json;
    }

    void addAttributes(OrderedJson& json, const Entity& entity) {
        for (const auto& [attribute, value] : entity.attributes.entries()) {
            const std::string name(attribute->name);
            const std::size_t dot = name.find('.');
            OrderedJson& slot = dot == std::string::npos ? json[name] : json[name.substr(0, dot)][name.substr(dot + 1)];
            slot = isBlock(*attribute, value) ? OrderedJson{{"data", blockFor(value)}} : valueToJson(*attribute, value);
        }
    }

    std::size_t blockFor(const Value& value) {
        Hasher hasher;
        hashValue(hasher, value);
        const auto [known, isNew] = blockIds_.emplace(hasher.digest(), blockIds_.size() + 1);
        if (isNew)
            blocks_.push_back({{"id", known->second}, {"base64", packBulk(value)}});
        return known->second;
    }

    std::string text_;
    std::map<Digest, std::size_t> blockIds_;
    OrderedJson blocks_ = OrderedJson::array();
};

} // namespace

std::string writeScene(const Scene& scene) {
    return SceneWriter().write(scene);
}

} // namespace orrery
