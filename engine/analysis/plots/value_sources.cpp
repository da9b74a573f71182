#include "engine/analysis/plots/value_sources.h"

namespace orrery {

ScanProgress ValueSourceScan::advance(TimeLimit limit) {
    return walk_.advance(limit, [this](std::size_t world, const ScriptStep& step) {
        for (const PlottedValue& value : step.values) {
            const std::size_t node = walk_.playback().worlds[world].members[value.member];
            if ((known_.size() < mostNames || known_.contains(value.name)) && known_[value.name].insert(node).second)
                found_.push_back({value.name, world, node});
        }
    });
}

std::vector<PlotSubject> subjectsOfValue(const Playback& playback, std::span<const ValueSource> sources,
                                         std::string_view name, std::span<const std::size_t> occurrences) {
    const std::vector<std::size_t> chosen = scriptsWithin(playback, occurrences);
    const auto isChosen = [&](const PlotSubject& one) { return std::ranges::binary_search(chosen, one.node); };
    std::vector<PlotSubject> subjects;
    for (const ValueSource& source : sources)
        if (source.name == name)
            subjects.push_back({.world = source.world, .node = source.node});
    if (std::ranges::any_of(subjects, isChosen))
        std::erase_if(subjects, std::not_fn(isChosen));
    return subjects;
}

} // namespace orrery
