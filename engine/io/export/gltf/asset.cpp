#include "engine/io/export/gltf/asset.h"

#include "engine/io/export/looks.h"
#include "engine/io/files/files.h"
#include "engine/io/gltf_physics/vocabulary.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace orrery::exporting::gltf {
namespace {

constexpr std::size_t alignment = 4;

constexpr auto listsOfExtensions = std::to_array<std::pair<const char*, const char*>>({
    {"lights", "KHR_lights_punctual"},
    {"shapes", gltf_physics::implicitShapes},
    {"physicsMaterials", gltf_physics::rigidBodies},
    {"collisionFilters", gltf_physics::rigidBodies},
    {"physicsJoints", gltf_physics::rigidBodies},
});

void pad(std::string& bytes, char filler) {
    bytes.append((alignment - bytes.size() % alignment) % alignment, filler);
}

std::string uriOf(const std::string& fileName) {
    return QUrl::toPercentEncoding(QString::fromStdString(fileName)).toStdString();
}

std::string typeOf(int width) {
    if (width == 1)
        return "SCALAR";
    return width == 16 ? "MAT4" : fmt::format("VEC{}", width);
}

/// An export of ours names its buffer and that file's size.
void inheritBuffer(ModelFiles& files) {
    if (!QFileInfo(files.destination()).isFile())
        return;
    const QJsonObject old = QJsonDocument::fromJson(readFile(files.destination()).value_or(QByteArray())).object();
    const QJsonValue buffer = old["buffers"][0];
    const std::string name = QUrl::fromPercentEncoding(buffer["uri"].toString().toUtf8()).toStdString();
    if (old["asset"]["generator"].toString().startsWith("Orrery") &&
        buffer["byteLength"].toInteger() == QFileInfo(files.pathOf(name)).size())
        files.inherit(name);
}

} // namespace

Asset::Asset(const QString& path, bool isBinary) : files_(path), isBinary_(isBinary) {
    if (!isBinary)
        inheritBuffer(files_);
}

std::size_t Asset::add(const std::string& list, OrderedJson entry) {
    OrderedJson& entries = lists_[list];
    entries.push_back(std::move(entry));
    return entries.size() - 1;
}

std::size_t Asset::share(const std::string& list, const Digest& key, const std::function<OrderedJson()>& make) {
    const auto [entry, isNew] = shared_.try_emplace({list, key});
    if (isNew)
        entry->second = add(list, make());
    return entry->second;
}

std::size_t Asset::share(const std::string& list, const OrderedJson& entry) {
    const std::string text = compactText(entry);
    return share(list, Digest::of(std::as_bytes(std::span(text))), [&] { return entry; });
}

OrderedJson& Asset::extend(OrderedJson& entry, const std::string& extension) {
    extensions_.insert(extension);
    return entry["extensions"][extension] = OrderedJson::object();
}

std::size_t Asset::addView(std::string_view bytes, Target target) {
    OrderedJson view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target != Target::None)
        view["target"] = target;
    buffer_ += bytes;
    pad(buffer_, '\0');
    return add("bufferViews", std::move(view));
}

std::size_t Asset::addAccessor(std::string_view bytes, const Layout& layout) {
    Hasher hasher;
    hasher.add(Digest::of(std::as_bytes(std::span(bytes))), layout.width, layout.component, layout.target,
               layout.hasBounds);
    return share("accessors", hasher.digest(), [&] {
        const auto width = static_cast<std::size_t>(layout.width);
        const std::size_t components = bytes.size() / (layout.component == Component::UnsignedShort ? 2 : 4);
        OrderedJson accessor{{"bufferView", addView(bytes, layout.target)},
                             {"componentType", layout.component},
                             {"count", components / width},
                             {"type", typeOf(layout.width)}};
        std::vector<float> least(width, std::numeric_limits<float>::max());
        std::vector<float> most(width, std::numeric_limits<float>::lowest());
        for (std::size_t index = 0; index < components && layout.component == Component::Float; ++index) {
            float number = 0;
            std::memcpy(&number, bytes.data() + index * sizeof(number), sizeof(number));
            isFinite_ = isFinite_ && std::isfinite(number);
            least[index % width] = std::min(least[index % width], number);
            most[index % width] = std::max(most[index % width], number);
        }
        if (layout.hasBounds) {
            accessor["min"] = least;
            accessor["max"] = most;
        }
        return accessor;
    });
}

std::size_t Asset::addImage(const Bytes& image) {
    return share("images", image.digest(), [&]() -> OrderedJson {
        if (!isBinary_)
            return {{"uri", uriOf(files_.addCompanion(imageFileName(files_.stem(), image),
                                                      bytesOf(images_.emplace_back(image).items())))}};
        return {{"bufferView", addView(bytesOf(image.items()), Target::None)},
                {"mimeType", fmt::format("image/{}", imageKind(image))}};
    });
}

OrderedJson Asset::takeJson() {
    OrderedJson json{{"asset", {{"generator", "Orrery " ORRERY_VERSION}, {"version", "2.0"}}}};
    json["asset"].update(header_);
    OrderedJson extensions;
    for (const auto& [list, extension] : listsOfExtensions) {
        if (auto entries = lists_.extract(list)) {
            extensions_.insert(extension);
            extensions[extension][list] = std::move(entries.mapped());
        }
    }
    if (!extensions_.empty())
        json["extensionsUsed"] = extensions_;
    if (!extensions.empty())
        json["extensions"] = std::move(extensions);
    if (!buffer_.empty()) {
        OrderedJson& buffer = at("buffers", add("buffers", {{"byteLength", buffer_.size()}}));
        if (!isBinary_)
            buffer["uri"] = uriOf(files_.addCompanion(files_.stem() + ".bin", buffer_));
    }
    json["scene"] = 0;
    // An ordered object copies its members when it grows, so the lists are moved in last.
    for (const auto& [name, entries] : lists_)
        json[name] = nullptr;
    for (auto& [name, entries] : lists_)
        json[name] = std::move(entries);
    return json;
}

Status Asset::writeBinary(const Sink& file, std::string text) const {
    const auto chunkHeader = [](std::size_t size, std::string_view type) {
        std::string header;
        appendBytes(header, static_cast<std::uint32_t>(size));
        return header.append(type);
    };
    pad(text, ' ');
    text.insert(0, chunkHeader(text.size(), "JSON"));
    if (!buffer_.empty())
        text += chunkHeader(buffer_.size(), {"BIN\0", 4});
    const std::size_t size = 12 + text.size() + buffer_.size();
    if (size > std::numeric_limits<std::uint32_t>::max())
        return fail("a .glb file cannot be larger than 4 GiB, but a .gltf can");
    std::string header = "glTF";
    appendBytes(header, std::uint32_t{2}, static_cast<std::uint32_t>(size));
    ORRERY_TRY(file(header + text));
    return file(buffer_);
}

Status Asset::write(const Progress& progress) {
    if (!isFinite_)
        return fail("cannot write {}: the scene has numbers that are too large for glTF",
                    files_.destination().toStdString());
    ORRERY_TRY(progress.reach(0, "Writing"));
    std::string text = takeJson().dump(isBinary_ ? -1 : 1, '\t', false, OrderedJson::error_handler_t::replace);
    return files_.write(
        [&](const Sink& file) { return isBinary_ ? writeBinary(file, std::move(text)) : file(text += '\n'); },
        progress);
}

OrderedJson floatOf(double number) {
    const std::string shortest = fmt::format("{}", static_cast<float>(number));
    std::from_chars(shortest.data(), shortest.data() + shortest.size(), number);
    return jsonNumber(number);
}

OrderedJson floatsOf(const Vec4& numbers, int count) {
    OrderedJson list = OrderedJson::array();
    for (int index = 0; index < count; ++index)
        list.push_back(floatOf(numbers[index]));
    return list;
}

} // namespace orrery::exporting::gltf
