#include "engine/scene/hierarchy/path_names.h"

#include "engine/scene/hierarchy/paths.h"

namespace orrery {

std::string PathNames::of(std::size_t occurrence) {
    std::vector<std::string_view> steps;
    for (; occurrence != noIndex; occurrence = occurrences_[occurrence].parent)
        steps.emplace_back(stepOf(occurrence));
    return fmt::format("/{}", fmt::join(steps.rbegin(), steps.rend(), "/"));
}

const std::string& PathNames::stepOf(std::size_t occurrence) {
    if (const auto known = steps_.find(occurrence); known != steps_.end())
        return known->second;
    const Scene& scene = occurrences_.scene();
    const std::size_t parent = occurrences_[occurrence].parent;
    const std::span<const NodeId> siblings =
        parent == noIndex ? scene.roots() : std::span<const NodeId>(occurrences_[parent].node->children);
    std::size_t sibling = parent == noIndex ? 0 : parent + 1;
    for (std::string& step : pathSteps(scene, siblings)) {
        steps_.emplace(sibling, std::move(step));
        sibling = occurrences_[sibling].end;
    }
    return steps_.at(occurrence);
}

} // namespace orrery
