#include "engine/core/text.h"
#include "engine/io/export/gltf/physics/physics_draft.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/layer_settings.h"

namespace orrery::exporting::gltf {
namespace {

struct Systems {
    std::vector<std::string> own;
    std::vector<std::string> ignored;
};

Systems groupsOf(const Playback& playback, std::size_t index) {
    const Occurrences& occurrences = playback.occurrences();
    const Node& node = *occurrences[index].node;
    Systems systems{splitLines(node.get(attr::colliderGroups)), splitLines(node.get(attr::colliderIgnores))};
    if (systems.own.empty() && systems.ignored.empty())
        return systems;
    std::size_t owner = index;
    while (owner != noIndex && !occurrences[owner].node->get(attr::colliderOwnGroups))
        owner = occurrences[owner].parent;
    if (owner != noIndex)
        for (auto* names : {&systems.own, &systems.ignored})
            for (std::string& name : *names)
                name += " in " + playback.pathOf(owner);
    return systems;
}

void addLayers(const Playback& playback, std::size_t index, Systems& systems) {
    const auto nameOf = [&](int layer) { return "Layer " + describeLayer(playback.scene().settings(), layer); };
    const LayerMatrix& matrix = playback.worlds[playback.worldOf(index)].def->layers;
    const int own = playback.bodyDefOf(index)->properties.layer;
    const std::size_t before = systems.ignored.size();
    for (int layer = 0; layer < layerCount; ++layer)
        if (matrix.ignores(own, layer))
            systems.ignored.push_back(nameOf(layer));
    if (systems.ignored.size() > before)
        systems.own.push_back(nameOf(own));
}

/// It is enough that one of a pair ignores the other.
void addWorlds(const Playback& playback, std::size_t index, Systems& systems) {
    const std::size_t own = playback.worldOf(index);
    systems.own.push_back("World " + playback.nameOf(own));
    for (std::size_t world = 0; world < own; ++world)
        if (!playback.worlds[world].bodies.empty())
            systems.ignored.push_back("World " + playback.nameOf(world));
}

} // namespace

OrderedJson filterOf(PhysicsDraft& draft, std::size_t index, bool namesWorlds) {
    Systems systems = groupsOf(draft.playback, index);
    addLayers(draft.playback, index, systems);
    if (namesWorlds)
        addWorlds(draft.playback, index, systems);

    OrderedJson filter;
    const auto add = [&](const char* key, const std::vector<std::string>& names, const Attribute<std::string>& source) {
        if (!names.empty())
            filter[key] = std::set(names.begin(), names.end());
        if (names != splitLines(draft.nodeAt(index).get(source)))
            draft.keep(index, source);
    };
    add("collisionSystems", systems.own, attr::colliderGroups);
    add("notCollideWithSystems", systems.ignored, attr::colliderIgnores);
    return filter;
}

} // namespace orrery::exporting::gltf
