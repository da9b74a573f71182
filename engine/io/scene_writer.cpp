#include "engine/io/scene_writer.h"

#include "engine/io/files/file_limits.h"
#include "engine/io/files/file_stream.h"
#include "engine/io/key_lists.h"
#include "engine/io/scene_format.h"
#include "engine/io/value_json.h"
#include "engine/scene/hierarchy/graph.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

/// Longer lists of keys are packed. People edit tracks, whereas channels come from models.
constexpr std::size_t mostListedTrackKeys = 1000;
constexpr std::size_t mostListedChannelKeys = 32;

/// A list or an object with an entry to a line, so that a change to one value changes one line.
class Lines {
public:
    /// `indent` is that of the line on which it opens.
    Lines(std::string& text, char opener, std::size_t indent) : text_(text), opener_(opener), indent_(indent) {
        text_ += opener;
    }

    /// Starts an entry, which the caller appends to the text.
    std::string& next() { return text_.append(std::exchange(isEmpty_, false) ? "\n" : ",\n").append(indent_ + 2, ' '); }
    std::string& next(std::string_view name) {
        appendQuoted(next(), name);
        return text_.append(": ");
    }
    /// For the entry that was just started.
    Lines open(char opener) const { return {text_, opener, indent_ + 2}; }

    void addMembers(const OrderedJson& object) {
        for (const auto& [name, value] : object.items())
            appendCompact(next(name), value);
    }

    /// Gives each part of the value a line too.
    void addSpread(std::string_view name, const OrderedJson& value) {
        next(name);
        if (!value.is_structured()) {
            appendCompact(text_, value);
            return;
        }
        Lines parts = open(value.is_array() ? '[' : '{');
        for (const auto& part : value.items())
            appendCompact(value.is_array() ? parts.next() : parts.next(part.key()), part.value());
        parts.close();
    }

    void close() {
        if (!isEmpty_)
            text_.append("\n").append(indent_, ' ');
        text_ += opener_ == '[' ? ']' : '}';
    }

private:
    std::string& text_;
    char opener_;
    std::size_t indent_;
    bool isEmpty_ = true;
};

OrderedJson parseUnknown(const std::string& unknown) {
    return unknown.empty() ? OrderedJson() : OrderedJson::parse(unknown);
}

void mergeUnknown(OrderedJson& object, const OrderedJson& unknown) {
    for (const auto& [key, value] : unknown.items()) {
        if (!object.contains(key))
            object[key] = value;
        else if (value.is_object() && object[key].is_object())
            mergeUnknown(object[key], value);
    }
}

bool isAuthored(const Track& track) {
    return track.clip == noNode;
}

/// Writes node by node: a tree of the whole file would take many times its size.
class SceneWriter {
public:
    SceneWriter(const Scene& scene, FileSink sink) : scene_(scene), sink_(std::move(sink)), blocks_(scene) {}

    Status write() {
        Lines file(text_, '{', 0);
        appendCompact(file.next("orrery"), sceneFormatVersion);
        if (const auto settings = withAttributes({}, scene_.settings(), parseUnknown(scene_.settings().unknown));
            !settings.empty())
            file.addSpread("settings", settings);
        addMaterials(file);

        file.next("nodes");
        Lines nodes = file.open('[');
        for (const NodeId id : reachableFrom(scene_, scene_.roots())) {
            addNode(nodes, scene_.node(id));
            ORRERY_TRY(flushIfFull());
        }
        nodes.close();

        const OrderedJson unknown = parseUnknown(scene_.settings().unknownSections);
        for (const auto& [name, value] : unknown.items())
            file.addSpread(name, value);
        ORRERY_TRY(addBlocks(file));
        file.close();
        return sink_(text_ += '\n');
    }

private:
    Status flushIfFull() {
        constexpr std::size_t pieceBytes = std::size_t{64} << 10;
        return text_.size() < pieceBytes ? Status() : sink_(text_).map([&] { text_.clear(); });
    }

    void addMaterials(Lines& file) {
        OrderedJson materials;
        scene_.materials().forEach([&](const Material& material) {
            OrderedJson json{{"id", numberOf(material.id)}};
            if (!material.name.empty())
                json["name"] = material.name;
            materials.push_back(withAttributes(std::move(json), material, parseUnknown(material.unknown)));
        });
        if (!materials.empty())
            file.addSpread("materials", materials);
    }

    void addNode(Lines& nodes, const Node& node) {
        nodes.next();
        Lines entries = nodes.open('{');
        appendCompact(entries.next("id"), numberOf(node.id));
        appendQuoted(entries.next("name"), node.name);
        if (node.type != NodeType::Mob)
            appendQuoted(entries.next("type"), nameOf(node.type));
        OrderedJson json;
        for (const NodeId child : node.children)
            json["children"].push_back(numberOf(child));

        OrderedJson unknown = parseUnknown(node.unknown);
        OrderedJson unknownTracks;
        if (unknown.contains("tracks")) {
            unknownTracks = std::move(unknown["tracks"]);
            unknown.erase("tracks");
        }
        entries.addMembers(withAttributes(std::move(json), node, unknown));
        addTracks(entries, node, unknownTracks);
        addChannels(entries, node);
        entries.close();
    }

    void addTracks(Lines& entries, const Node& node, const OrderedJson& unknown) {
        if (unknown.empty() && std::ranges::none_of(node.tracks, isAuthored))
            return;
        entries.next("tracks");
        Lines tracks = entries.open('{');
        for (const Track& track : node.tracks) {
            if (isAuthored(track)) {
                tracks.next(track.attribute->name);
                appendKeys(tracks, track, mostListedTrackKeys);
            }
        }
        for (const auto& [name, keys] : unknown.items())
            tracks.addSpread(name, keys);
        tracks.close();
    }

    void addChannels(Lines& entries, const Node& node) {
        if (node.channels.empty())
            return;
        entries.next("channels");
        Lines channels = entries.open('[');
        for (const auto& [target, track] : node.channels) {
            channels.next() +=
                fmt::format(R"({{"node": {}, "attribute": "{}", "keys": )", numberOf(target), track.attribute->name);
            appendKeys(channels, track, mostListedChannelKeys);
            text_ += '}';
        }
        channels.close();
    }

    void appendKeys(const Lines& outer, const Track& track, std::size_t mostListed) {
        if (const auto packed = track.keys.size() > mostListed ? packKeys(track.keys, blocks_) : std::nullopt) {
            appendCompact(text_, *packed);
            return;
        }
        Lines keys = outer.open('[');
        for (const Key& key : track.keys)
            appendKey(keys.next(), *track.attribute, key);
        keys.close();
    }

    Status addBlocks(Lines& file) {
        if (blocks_.blocks().empty())
            return {};
        file.next("data");
        Lines entries = file.open('[');
        std::size_t id = 0;
        for (const Value& block : blocks_.blocks()) {
            entries.next().append(fmt::format(R"({{"id": {}, "base64": ")", ++id)).append(packBulk(block)) += "\"}";
            ORRERY_TRY(flushIfFull());
        }
        entries.close();
        return {};
    }

    OrderedJson withAttributes(OrderedJson json, const Entity& entity, const OrderedJson& unknown) {
        for (const auto& [attribute, value] : entity.attributes.entries()) {
            const std::string name(attribute->name);
            const std::size_t dot = name.find('.');
            OrderedJson& slot = dot == std::string::npos ? json[name] : json[name.substr(0, dot)][name.substr(dot + 1)];
            slot = blocks_.jsonOf(*attribute, value);
        }
        mergeUnknown(json, unknown);
        return json;
    }

    const Scene& scene_;
    FileSink sink_;
    std::string text_;
    BlockWriter blocks_;
};

} // namespace

std::string writeScene(const Scene& scene) {
    std::string text;
    SceneWriter(scene, [&](std::string_view piece) {
        text += piece;
        return Status();
    }).write();
    return text;
}

Status writeSceneFile(const Scene& scene, const QString& path, const WriteOptions& options) {
    const auto content = [&](const FileSink& file) {
        std::size_t size = 0;
        const auto limited = [&](std::string_view piece) -> Status {
            size += piece.size();
            if (size > mostFileBytes)
                return fail("cannot write {}: {}", path.toStdString(), fileTooLarge().value().message);
            return file(piece);
        };
        return SceneWriter(scene, limited).write();
    };
    return streamFileAtomically(path, content, options);
}

} // namespace orrery
