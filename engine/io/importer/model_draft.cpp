#include "engine/io/importer/model_draft.h"

#include "engine/io/files/files.h"
#include "engine/io/importer/exposure.h"
#include "engine/io/importer/reframe.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/node_shape.h"
#include "engine/scene/sources.h"

#include <QUrl>

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

/// A badly damaged file would bury the user.
constexpr std::size_t mostWarnings = 50;

std::string_view defaultName(NodeType type) {
    if (type == NodeType::Camera)
        return "Camera";
    return type == NodeType::Light ? "Light" : "Node";
}

void appendRows(std::vector<Vec4f>& rows, const Mat4& matrix) {
    for (int index = 0; index < 3; ++index) {
        const Vec4 row = transpose(matrix)[index];
        rows.emplace_back(length(row) <= Range{}.max / 2 ? row : Mat4(1)[index]);
    }
}

} // namespace

ModelDraft::ModelDraft(const QFileInfo& file, ImportOptions options, FileAccess& access)
    : ModelDraft(file, std::move(options), Companions(file, access)) {}

ModelDraft::ModelDraft(const QFileInfo& file, ImportOptions options, Companions companions)
    : file_(file), options_(std::move(options)), companions_(std::move(companions)),
      top_(builder_.add(Node(cleanName(file.completeBaseName().toStdString(), "Model")))) {}

void ModelDraft::warn(std::string message) {
    if (warnings_.size() > mostWarnings || std::ranges::count(warnings_, message) > 0)
        return;
    warnings_.push_back(warnings_.size() < mostWarnings ? std::move(message) : "further warnings are left out");
}

void ModelDraft::report(double fraction, std::string_view activity) {
    const auto percent = static_cast<int>(100 * fraction);
    if (!options_.progress.report || (percent == reported_.first && activity == reported_.second))
        return;
    reported_ = {percent, std::string(activity)};
    options_.progress.report(fraction, activity);
}

void ModelDraft::setFrame(double metresPerUnit, const Mat3& toYUp) {
    unit_ = metresPerUnit > 0 && std::isfinite(metresPerUnit) ? metresPerUnit : 1;
    toYUp_ = std::abs(std::abs(determinant(toYUp)) - 1) < 1e-3 ? toYUp : Mat3(1);
}

NodeId ModelDraft::addNode(Node node, NodeId parent) {
    node.name = cleanName(node.name, defaultName(node.type));
    return builder_.add(std::move(node), parent);
}

std::vector<std::vector<NodeId>> ModelDraft::addMesh(NodeId node, std::span<const MeshPart> parts) {
    const Node& owner = *builder_.find(node);
    const bool isOwnShape = parts.size() == 1 && owner.type == NodeType::Mob && !owner.hasShape();
    std::vector<std::vector<NodeId>> morphs;
    for (const MeshPart& part : parts) {
        Node component(cleanName(part.name, "Part"));
        component.set(attr::component, true);
        morphs.push_back(setShape(isOwnShape ? node : builder_.add(std::move(component), node), part));
    }
    return morphs;
}

std::vector<NodeId> ModelDraft::setShape(NodeId id, const MeshPart& part) {
    const auto fitted = [&]<class Array>(const Array& list) {
        return list.size() == part.vertices.size() ? list : Array();
    };
    Node& node = builder_.edit(id);
    setMesh(node, {part.vertices, part.triangles, fitted(part.normals), fitted(part.uvs), fitted(part.secondUvs),
                   fitted(part.colors), part.triangles.empty() ? part.lines : Integers()});
    node.set(attr::material, numberOf(part.material));
    node.set(attr::shapeTangents, fitted(part.tangents));
    const bool isSkinned = !part.skin.bones.empty() && !part.skin.sets.empty();
    if (part.triangles.empty() && (isSkinned || !part.morphs.empty()))
        warn("skins and morphs do not move points and lines");
    if (isSkinned)
        setSkin(id, part.skin);

    std::vector<NodeId> morphs;
    for (const MorphTarget& target : part.morphs) {
        Node morph(cleanName(target.name, fmt::format("Morph {}", morphs.size() + 1)), NodeType::Morph);
        morph.set(attr::morphOffsets, fitted(target.offsets).empty()
                                          ? Points(std::vector(part.vertices.size(), Vec3f(0)))
                                          : target.offsets);
        morph.set(attr::morphNormalOffsets, part.normals.empty() ? Points() : fitted(target.normalOffsets));
        morph.set(attr::morphTangentOffsets, fitted(target.tangentOffsets));
        setClamped(morph, attr::morphWeight, target.weight);
        morphs.push_back(builder_.add(std::move(morph), id));
    }
    return morphs;
}

void ModelDraft::setSkin(NodeId id, const PartSkin& skin) {
    std::vector<std::int64_t> bones;
    std::vector<Vec4f> binds;
    for (const NodeId bone : skin.bones) {
        appendRows(binds, bones.size() < skin.binds.size() ? skin.binds[bones.size()] : Mat4(1));
        bones.push_back(numberOf(bone));
        if (Node& node = builder_.edit(bone); node.type == NodeType::Mob && bone != top_)
            node.set(attr::bone, true);
    }

    const std::size_t vertices = builder_.find(id)->get(attr::shapeVertices).size();
    Influences influences(vertices);
    bool hasLooseVertices = false;
    bool lacksBones = false;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        bool isBound = false;
        for (const auto& [indices, weights] : skin.sets) {
            for (int place = 0; place < 4 && weights[vertex][place] > 0; ++place) {
                const auto bone = static_cast<std::size_t>(indices[vertex][place]);
                if (bone < bones.size())
                    influences.add(vertex, bone, weights[vertex][place]);
                (bone < bones.size() ? isBound : lacksBones) = true;
            }
        }
        if (!isBound) {
            influences.add(vertex, bones.size(), 1);
            hasLooseVertices = true;
        }
    }
    if (hasLooseVertices) {
        bones.push_back(numberOf(id));
        appendRows(binds, Mat4(1));
    }
    if (lacksBones)
        warn("weights for bones that a skin does not have are left out");

    std::vector<Vec4f> indices;
    std::vector<Vec4f> weights;
    for (const BoneSet& set : influences.sets()) {
        indices.insert(indices.end(), set.indices.begin(), set.indices.end());
        weights.insert(weights.end(), set.weights.begin(), set.weights.end());
    }
    Node& node = builder_.edit(id);
    node.set(attr::skinBones, Integers(std::move(bones)));
    node.set(attr::skinBinds, Quads(std::move(binds)));
    node.set(attr::skinIndices, Quads(std::move(indices)));
    node.set(attr::skinWeights, Quads(std::move(weights)));
}

void ModelDraft::addClip(std::string_view name, std::vector<Channel> channels) {
    Node clip(cleanName(name, fmt::format("Clip {}", ++clipCount_)), NodeType::Clip);
    std::set<std::pair<NodeId, const AttributeInfo*>> animated;
    double end = 0;
    for (Channel& channel : channels) {
        tidy(channel.track);
        if (channel.track.keys.empty() || !animated.emplace(channel.target, channel.track.attribute).second)
            continue;
        end = std::max(end, channel.track.keys.back().time);
        clip.channels.push_back(std::move(channel));
    }
    if (clip.channels.empty())
        return;
    if (std::ranges::none_of(animated, [&](const auto& each) { return playing_.contains(each); })) {
        clip.set(attr::clipPlays, true);
        playing_.merge(animated);
        duration_ = std::max(duration_, end);
    }
    builder_.add(std::move(clip), top_);
}

Result<QString> ModelDraft::findFile(std::string_view reference, Companions::Kind kind) {
    const auto found = companions_.find(reference, kind);
    ORRERY_TRY(found);
    if (found->refusal)
        warn(
            fmt::format("{} stands in for a file of its name: {}", found->path.toStdString(), found->refusal->message));
    return found->path;
}

Result<Scene> ModelDraft::readNested(const QString& path, std::optional<int> up, const ModelReader& reader) {
    const QFileInfo file(path);
    ModelDraft nested(file, {.up = up}, companions_.seenFrom(file));
    ORRERY_TRY(reader(nested));
    const auto loaded = nested.finish();
    ORRERY_TRY(loaded);
    for (const std::string& warning : loaded->warnings)
        warn(fmt::format("in \"{}\", {}", file.fileName().toStdString(), warning));
    return loaded->scene;
}

Result<QByteArray> ModelDraft::contentAt(std::string_view reference, Companions::Kind kind) {
    if (reference.starts_with("data:")) {
        const QByteArray uri(reference.data(), std::ssize(reference));
        const qsizetype comma = uri.indexOf(',');
        const QByteArray content = QByteArray::fromPercentEncoding(uri.mid(comma + 1));
        return uri.left(comma).endsWith(";base64") ? QByteArray::fromBase64(content) : content;
    }
    return findFile(reference, kind).and_then(readFile);
}

Result<Bytes> ModelDraft::findImage(const std::string& reference) {
    if (!images_.contains(reference))
        images_.emplace(reference, contentAt(reference, Companions::Kind::Image).and_then([](const QByteArray& bytes) {
            return asPngOrJpeg(viewOf(bytes));
        }));
    return images_.at(reference);
}

void ModelDraft::setTexture(Material& material, const Attribute<Bytes>& map, std::string_view name,
                            const Result<Bytes>& image) {
    if (image)
        return material.set(map, *image);
    const bool isSeen = &map == &attr::texture;
    if (isSeen)
        material.set(map, placeholderImage());
    warn(fmt::format("the texture \"{}\" is {}: {}", cleanName(name.starts_with("data:") ? "embedded" : name),
                     isSeen ? "replaced by a placeholder" : "left out", image.error().message));
}

Result<LoadedScene> ModelDraft::finish() {
    report(1, "Checking the model");
    Node& top = builder_.edit(top_);
    if (top.children.empty() && !top.hasShape())
        return fail("it holds nothing to import{}", warnings_.empty() ? "" : ": " + warnings_.front());
    top.set(attr::sourceFile, file_.absoluteFilePath().toStdString());
    top.set(attr::sourceUnit, options_.unit.value_or(0));
    top.set(attr::sourceUp, std::int64_t{options_.up ? *options_.up + 1 : 0});
    reframe(builder_, top_, options_.unit.value_or(unit_), options_.up ? turnToYUp(*options_.up) : toYUp_);
    if (duration_ > 0)
        setClamped(builder_.settings(), attr::duration, duration_);
    const auto expose = [&](const Scene& scene) { return keepsExposure_ ? Result<Scene>(scene) : exposeLights(scene); };
    return builder_.freeze().and_then(expose).and_then(stampSources).map([&](const Scene& scene) {
        return LoadedScene{scene, warnings_};
    });
}

} // namespace orrery
