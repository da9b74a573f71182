#include "engine/io/export/gltf/physics/physics.h"

#include "engine/io/export/gltf/physics/physics_draft.h"

#include <algorithm>

namespace orrery::exporting::gltf {

Status addPhysics(Draft& file, const Playback& playback, const Progress& progress) {
    PhysicsDraft draft{file, playback};
    for (std::size_t index = 0; index < file.outline.size(); ++index)
        if (file.outline[index].isKept)
            draft.place(file.nodes[index], file.outline[index].rest);

    const auto hasBodies = [](const PlayedWorld& world) { return !world.bodies.empty(); };
    const bool hasSeveralWorlds = std::ranges::count_if(playback.worlds, hasBodies) > 1;
    for (const std::size_t index : playback.timeline->actors()) {
        ORRERY_TRY(progress.reach(static_cast<double>(index) / static_cast<double>(file.outline.size()), "Physics"));
        if (playback.bodyDefOf(index)) {
            addMotion(draft, index);
            addColliders(draft, index, filterOf(draft, index, hasSeveralWorlds));
        } else if (draft.nodeAt(index).type == NodeType::Joint) {
            addJoint(draft, index);
        }
    }
    addRemainder(draft);
    return {};
}

} // namespace orrery::exporting::gltf
