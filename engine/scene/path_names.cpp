#include "engine/scene/path_names.h"

#include "engine/scene/path_step.h"
#include "engine/scene/paths.h"

namespace orrery {

std::string PathNames::of(std::size_t occurrence) {
    std::vector<std::string_view> steps;
    for (; occurrence != noIndex; occurrence = occurrences_[occurrence].parent) {
        familyOf(occurrences_[occurrence].parent);
        steps.emplace_back(steps_.at(occurrence));
    }
    return fmt::format("/{}", fmt::join(steps.rbegin(), steps.rend(), "/"));
}

std::size_t PathNames::find(std::string_view text) {
    std::size_t found = noIndex;
    for (text.remove_prefix(1); !text.empty();) {
        const auto step = takeStep(text);
        if (!step || step->ordinal == 0)
            return noIndex;
        const Family& family = familyOf(found);
        const auto child = family.find(stepFor(step->name, step->ordinal));
        if (child == family.end())
            return noIndex;
        found = child->second;
    }
    return found;
}

const PathNames::Family& PathNames::familyOf(std::size_t parent) {
    const auto [family, isNew] = families_.try_emplace(parent);
    if (!isNew)
        return family->second;
    const Scene& scene = occurrences_.scene();
    const std::span<const NodeId> children =
        parent == noIndex ? scene.roots() : std::span<const NodeId>(occurrences_[parent].node->children);
    std::size_t child = parent == noIndex ? 0 : parent + 1;
    for (std::string& step : pathSteps(scene, children)) {
        family->second.emplace(step, child);
        steps_.emplace(child, std::move(step));
        child = occurrences_[child].end;
    }
    return family->second;
}

} // namespace orrery
