#include "engine/capture/fork/forked_world.h"

#include "engine/core/text.h"

namespace orrery::captured {

std::string ForkedWorld::mention(const Node& node, std::int64_t laterStep) const {
    return fmt::format("{} after {} s", node.name,
                       formatNumber(std::max(footage().clock->timeOf(laterStep) - time, 0.0), 3));
}

void applyChanges(Node& node, const Node& before, const Node& after) {
    for (const Node* either : {&before, &after})
        for (const auto& entry : either->attributes.entries())
            if (const Value& value = after.attributes.value(*entry.attribute);
                value != before.attributes.value(*entry.attribute))
                node.set(*entry.attribute, value);
}

} // namespace orrery::captured
