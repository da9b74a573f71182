#include "engine/analysis/path_names.h"

#include "engine/scene/paths.h"

namespace orrery {

std::string PathNames::of(std::size_t occurrence) {
    std::vector<std::string_view> steps;
    for (; occurrence != noIndex; occurrence = occurrences_[occurrence].parent) {
        if (!steps_.contains(occurrence))
            nameChildrenOf(occurrences_[occurrence].parent);
        steps.emplace_back(steps_.at(occurrence));
    }
    return fmt::format("/{}", fmt::join(steps.rbegin(), steps.rend(), "/"));
}

void PathNames::nameChildrenOf(std::size_t parent) {
    const Scene& scene = occurrences_.scene();
    std::size_t child = parent == noIndex ? 0 : parent + 1;
    for (std::string& step : pathSteps(scene, scene.childrenAt(occurrences_.pathOf(parent)))) {
        steps_.emplace(child, std::move(step));
        child = occurrences_[child].end;
    }
}

} // namespace orrery
