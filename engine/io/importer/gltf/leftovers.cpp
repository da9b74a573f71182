#include "engine/io/importer/gltf/leftovers.h"

#include <algorithm>
#include <set>

namespace orrery::gltf {
namespace {

constexpr std::size_t mostNamed = 3;

/// The first few of the items whose index passes the test, by name or else by index. Empty if none does.
template <class Item>
std::string listOf(const std::vector<Item>& items, const auto& test) {
    std::vector<std::string> names;
    std::size_t count = 0;
    for (int index = 0; itemAt(items, index); ++index) {
        if (!test(index) || ++count > mostNamed)
            continue;
        const std::string name = cleanName(itemAt(items, index)->name);
        names.push_back(name.empty() ? fmt::format("number {}", index) : fmt::format("\"{}\"", name));
    }
    return fmt::format("{}{}", fmt::join(names, ", "),
                       count > mostNamed ? fmt::format(" and {} more", count - mostNamed) : "");
}

/// The names of morph targets and the exposure of a light are read.
bool hasUnreadExtras(const auto& item) {
    const tinygltf::Value& extras = item.extras;
    const bool isRead = (extras.Has("targetNames") || extras.Has("orrery_exposure")) && extras.Size() == 1;
    return extras.Type() != tinygltf::NULL_TYPE && !isRead;
}

void warnOfMissing(const tinygltf::Model& model, ModelDraft& draft) {
    const auto check = [&](std::string_view kind, const auto& items, int index) {
        if (index != -1 && !itemAt(items, index))
            draft.warn(fmt::format("{} {} does not exist", kind, index));
    };
    check("scene", model.scenes, model.defaultScene);
    for (const tinygltf::Node& node : model.nodes) {
        check("mesh", model.meshes, node.mesh);
        check("camera", model.cameras, node.camera);
        check("light", model.lights, indexIn(member(member(node.extensions, "KHR_lights_punctual"), "light")));
    }
    for (const tinygltf::Mesh& mesh : model.meshes)
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            check("material", model.materials, primitive.material);
    for (const tinygltf::Animation& animation : model.animations)
        for (const tinygltf::AnimationChannel& channel : animation.channels)
            check("node", model.nodes, channel.target_node);
}

} // namespace

void warnOfLeftovers(const tinygltf::Model& model, const tinygltf::Scene* scene,
                     const std::map<int, PlacedNode>& placed, const CollisionSources& colliding, ModelDraft& draft) {
    warnOfMissing(model, draft);
    const auto warn = [&](std::string_view what, const auto& items, const auto& test) {
        if (const std::string list = listOf(items, test); !list.empty())
            draft.warn(fmt::format("{} are left out: {}", what, list));
    };
    std::set<int> usedMeshes = colliding.meshes;
    for (const tinygltf::Node& node : model.nodes)
        usedMeshes.insert(node.mesh);
    warn("scenes other than the default one", model.scenes,
         [&](int index) { return itemAt(model.scenes, index) != scene; });
    warn("nodes outside the default scene", model.nodes,
         [&](int index) { return !placed.contains(index) && !colliding.nodes.contains(index); });
    warn("meshes that no node has", model.meshes, [&](int index) { return !usedMeshes.contains(index); });

    const auto warnOfExtras = [&](std::string_view owners, const auto& items) {
        warn(fmt::format("the extras of {}", owners), items,
             [&](int index) { return hasUnreadExtras(*itemAt(items, index)); });
    };
    warnOfExtras("meshes", model.meshes);
    warnOfExtras("materials", model.materials);
    warnOfExtras("animations", model.animations);
    warnOfExtras("skins", model.skins);
    warnOfExtras("cameras", model.cameras);
    warnOfExtras("lights", model.lights);
    if (hasUnreadExtras(model))
        draft.warn("the extras at the top of the file are left out");
}

} // namespace orrery::gltf
