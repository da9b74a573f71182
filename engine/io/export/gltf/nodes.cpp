#include "engine/io/export/gltf/parts.h"
#include "engine/io/export/gltf/physics/physics.h"
#include "engine/io/export/gltf/physics/unbaked.h"
#include "engine/io/export/writers.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting {
namespace gltf {
namespace {

void addExtras(const Entity& entity, OrderedJson& entry) {
    const std::string& text = entity.get(attr::metadata);
    if (text.empty())
        return;
    const OrderedJson metadata = OrderedJson::parse(text);
    entry["extras"] = metadata.is_object() ? metadata : OrderedJson{{"metadata", metadata}};
}

/// Each text once, of the nodes that are written.
std::vector<std::string> textsOf(const Draft& draft, const Attribute<std::string>& attribute) {
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < draft.outline.size(); ++index)
        if (const std::string& text = draft.nodeAt(index).get(attribute);
            draft.outline[index].isKept && !text.empty() && std::ranges::count(texts, text) == 0)
            texts.push_back(text);
    return texts;
}

void addCredits(Draft& draft) {
    OrderedJson& header = draft.asset.header();
    if (const auto notices = textsOf(draft, attr::assetCopyright); !notices.empty())
        header["copyright"] = fmt::to_string(fmt::join(notices, "; "));
    const std::vector<std::string> details = textsOf(draft, attr::assetMetadata);
    if (details.size() == 1)
        header["extras"] = OrderedJson::parse(details.front());
    else
        for (const std::string& text : details)
            header["extras"]["models"].push_back(OrderedJson::parse(text));
}

void addTransform(const Transform& rest, OrderedJson& node) {
    if (rest.position != Vec3(0))
        node["translation"] = floatsOf({rest.position, 0}, 3);
    if (rest.rotation != noRotation)
        node["rotation"] = floatsOf(normalize(componentsOf(rest.rotation)), 4);
    if (rest.scale != Vec3(1))
        node["scale"] = floatsOf({rest.scale, 0}, 3);
}

std::span<const Surface> meshesOf(const Timeline& timeline, std::size_t occurrence) {
    const auto surfaces = std::ranges::equal_range(timeline.surfaces(), occurrence, {}, &Surface::occurrence);
    return surfaces.empty() ? std::ranges::equal_range(timeline.sketches(), occurrence, {}, &Surface::occurrence)
                            : surfaces;
}

/// By occurrence, the skins of the meshes that are written.
std::map<std::size_t, const Skin*> skinsOf(Draft& draft) {
    std::map<std::size_t, const Skin*> skins;
    for (const Skin& skin : draft.timeline().skins()) {
        if (!draft.outline[skin.occurrence].isSeen || meshesOf(draft.timeline(), skin.occurrence).empty())
            continue;
        if (fitsGltf(skin))
            skins.emplace(skin.occurrence, &skin);
        else
            draft.omissions.note("a skin with more bones than glTF can count is left rigid", skin.occurrence);
    }
    return skins;
}

OrderedJson describeNode(Draft& draft, std::size_t occurrence, const Skin* skin) {
    const Node& node = draft.nodeAt(occurrence);
    const OutlineEntry& part = draft.outline[occurrence];
    OrderedJson entry{{"name", node.name}};
    addTransform(part.rest, entry);
    if (const auto meshes = meshesOf(draft.timeline(), occurrence); part.isSeen && !meshes.empty())
        entry["mesh"] = addMesh(draft, meshes, skin);
    if (node.type == NodeType::Camera)
        addCamera(draft, occurrence, entry);
    if (node.type == NodeType::Light && part.isSeen)
        addLight(draft, occurrence, entry);
    addExtras(node, entry);
    return entry;
}

bool hasCommonRoot(const Outline& outline, const Skin& skin) {
    const auto rootOf = [&](std::size_t index) {
        while (outline[index].parent != noIndex)
            index = outline[index].parent;
        return index;
    };
    return std::ranges::all_of(
        skin.bones, [&](std::size_t bone) { return bone == noIndex || rootOf(bone) == rootOf(skin.occurrence); });
}

Status addScene(Draft& draft, const Progress& progress) {
    const std::map<std::size_t, const Skin*> skins = skinsOf(draft);
    std::vector<std::size_t> roots;
    draft.nodes.assign(draft.outline.size(), noIndex);
    for (std::size_t index = 0; index < draft.outline.size(); ++index) {
        const OutlineEntry& part = draft.outline[index];
        if (!part.isKept)
            continue;
        ORRERY_TRY(progress.reach(static_cast<double>(index) / static_cast<double>(draft.outline.size()), "Meshes"));
        const auto skin = skins.find(index);
        const std::size_t node = draft.nodes[index] =
            draft.asset.add("nodes", describeNode(draft, index, skin == skins.end() ? nullptr : skin->second));
        if (part.parent == noIndex)
            roots.push_back(node);
        else
            draft.asset.at("nodes", draft.nodes[part.parent])["children"].push_back(node);
    }
    for (const auto& [mesh, skin] : skins) {
        const std::size_t number = addSkin(draft, *skin);
        draft.asset.at("nodes", draft.nodes[mesh])["skin"] = number;
        if (roots.size() > 1 && !hasCommonRoot(draft.outline, *skin))
            roots = {draft.asset.add("nodes", {{"name", "Scene"}, {"children", roots}})};
    }
    OrderedJson scene{{"name", "Scene"}};
    if (!roots.empty())
        scene["nodes"] = roots;
    addExtras(draft.timeline().scene().settings(), scene);
    draft.asset.add("scenes", std::move(scene));
    return {};
}

/// `addRest` comes when the file has all of the scene.
Status write(const Order& order, bool isBinary, const Outline& outline, Baked baked,
             const std::function<Status(Draft&)>& addRest) {
    const Playback& playback = *order.moment.playback;
    const Progress& progress = order.progress;
    const double until = playback.scene().settings().get(attr::duration);
    const auto takes = takesOf(playback, outline, std::move(baked), until, order.omissions, progress.part(0.5, 0.6));
    ORRERY_TRY(takes);

    Draft draft{Asset(order.path, isBinary), order.moment.tableau, outline, order.omissions};
    ORRERY_TRY(addScene(draft, progress.part(0.6, 0.8)));
    addCredits(draft);
    for (const Take& take : *takes) {
        ORRERY_TRY(progress.reach(0.8, "Animation"));
        addAnimation(draft, take);
    }
    ORRERY_TRY(addRest(draft));
    return draft.asset.write(progress.part(0.9, 1));
}

Status writeBaked(const Order& order, bool isBinary) {
    const Timeline& timeline = *order.moment.playback->timeline;
    const double until = timeline.scene().settings().get(attr::duration);
    auto baked = bake(order.moment.playback, until, order.omissions, order.progress.part(0, 0.5));
    ORRERY_TRY(baked);
    const Outline outline = outlineOf(timeline, *baked, until, order.omissions);
    return write(order, isBinary, outline, *std::move(baked), [](Draft& draft) {
        for (const std::size_t index : draft.timeline().actors())
            if (const Node& node = draft.nodeAt(index); node.collides() || node.type == NodeType::Joint)
                draft.omissions.note("physics settings are left out, unless you export with physics", index);
        return Status();
    });
}

Status writeWithPhysics(const Order& order, bool isBinary) {
    const Playback& playback = *order.moment.playback;
    const Outline outline = unbakedOutlineOf(order.moment.tableau, order.omissions);
    return write(order, isBinary, outline, heldStill(playback, outline),
                 [&](Draft& draft) { return addPhysics(draft, playback, order.progress.part(0.8, 0.9)); });
}

} // namespace
} // namespace gltf

Status writeGlb(const Order& order) {
    return gltf::writeBaked(order, true);
}

Status writeGltf(const Order& order) {
    return gltf::writeBaked(order, false);
}

Status writeGlbWithPhysics(const Order& order) {
    return gltf::writeWithPhysics(order, true);
}

Status writeGltfWithPhysics(const Order& order) {
    return gltf::writeWithPhysics(order, false);
}

} // namespace orrery::exporting
