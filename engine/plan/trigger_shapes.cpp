#include "engine/plan/trigger_shapes.h"

#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"

namespace orrery {

std::vector<bool> triggerShapes(const Tableau& tableau) {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    std::vector<bool> isTrigger(occurrences.size());
    for (const std::size_t actor : tableau.timeline->actors()) {
        if (const Node& node = tableau.nodeAt(actor); node.hasBody() && node.get(attr::colliderTrigger)) {
            isTrigger[actor] = true;
            forEachPart(occurrences, actor, [&](std::size_t part) { isTrigger[part] = true; });
        }
    }
    return isTrigger;
}

} // namespace orrery
