#include "engine/timeline/poser.h"

#include "engine/timeline/deformation.h"
#include "engine/timeline/path_placement.h"

#include <algorithm>

namespace orrery {
namespace {

const Placement nowhere{.stretch = Mat3(0)};

} // namespace

std::vector<std::size_t> bonesOf(const Timeline& timeline, std::size_t mesh) {
    std::vector<std::size_t> bones;
    for (const Skin& skin : std::ranges::equal_range(timeline.skins(), mesh, {}, &Skin::occurrence))
        bones = skin.bones;
    std::erase(bones, noIndex);
    return bones;
}

std::vector<std::size_t> morphsOf(const Timeline& timeline, std::size_t mesh) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<std::size_t> morphs;
    for (std::size_t child = mesh + 1; child < occurrences[mesh].end; child = occurrences[child].end)
        if (occurrences[child].node->type == NodeType::Morph && fitsItsMesh(occurrences, child))
            morphs.push_back(child);
    return morphs;
}

std::size_t rigOf(const Occurrences& occurrences, std::size_t mesh, std::span<const std::size_t> bones) {
    std::size_t rig = mesh;
    for (const std::size_t bone : bones)
        while (rig != noIndex && (bone < rig || bone >= occurrences[rig].end))
            rig = occurrences[rig].parent;
    return rig;
}

Shape Poser::shapeAt(const Surface& surface, double time) {
    const Occurrences& occurrences = timeline_.occurrences();
    std::vector<std::size_t> placed = bonesOf(timeline_, surface.occurrence);
    const std::vector<std::size_t> morphs = morphsOf(timeline_, surface.occurrence);
    if (placed.empty() && morphs.empty())
        return surface.shape;
    if (!blank_.timeline) {
        blank_.timeline = timeline_.shared_from_this();
        blank_.placements.assign(occurrences.size(), nowhere);
        blank_.appearances.assign(occurrences.size(), {.exists = false, .visible = false});
    }

    const std::size_t rig = rigOf(occurrences, surface.occurrence, placed);
    const auto belowRig = [&](std::size_t index) {
        return rig == noIndex || index > rig ? transformAt(*occurrences[index].node, time) : Transform();
    };
    placed.push_back(surface.occurrence);
    blank_.time = time;
    for (const std::size_t index : placed)
        blank_.placements[index] = placementAlong(occurrences, index, {}, belowRig);
    for (const std::size_t morph : morphs)
        blank_.appearances[morph].exists = existsAt(*occurrences[morph].node, time);
    deform(blank_);
    Shape shape = blank_.shapeOf(surface);

    blank_.deformed.clear();
    for (const std::size_t index : placed)
        blank_.placements[index] = nowhere;
    for (const std::size_t morph : morphs)
        blank_.appearances[morph].exists = false;
    return shape;
}

} // namespace orrery
