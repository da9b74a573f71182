#include "engine/simulation/trigger_shapes.h"

#include "engine/simulation/body_parts.h"

namespace orrery {

std::vector<bool> triggerShapes(const Snapshot& snapshot) {
    const Occurrences& occurrences = snapshot.timeline->occurrences();
    std::vector<bool> isTrigger(occurrences.size());
    for (const std::size_t actor : snapshot.timeline->actors()) {
        if (const Node& node = snapshot.nodeAt(actor); node.hasBody() && node.get(attr::colliderTrigger)) {
            isTrigger[actor] = true;
            forEachPart(occurrences, actor, [&](std::size_t part) { isTrigger[part] = true; });
        }
    }
    return isTrigger;
}

} // namespace orrery
