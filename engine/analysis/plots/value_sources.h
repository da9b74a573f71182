#pragma once

#include "engine/analysis/log/script_walk.h"
#include "engine/analysis/quantities.h"

#include <set>

namespace orrery {

/// A script, or a captured program, that plots a value of some name.
struct ValueSource {
    std::string name;
    std::size_t world = 0;
    std::size_t node = 0;

    auto operator<=>(const ValueSource&) const = default;
};

/// Finds the sources of the first names.
class ValueSourceScan {
public:
    static constexpr std::size_t mostNames = 200;

    ValueSourceScan(std::shared_ptr<const Playback> playback, double until) : walk_(std::move(playback), until) {}

    ScanProgress advance(TimeLimit limit = {});
    /// What it has found since the last call.
    std::vector<ValueSource> take() { return std::exchange(found_, {}); }

private:
    ScriptWalk walk_;
    std::map<std::string, std::set<std::size_t>> known_; // Nodes, by name.
    std::vector<ValueSource> found_;
};

/// Those of that name at or below the occurrences, or all of that name if none is there.
std::vector<PlotSubject> subjectsOfValue(const Playback& playback, std::span<const ValueSource> sources,
                                         std::string_view name, std::span<const std::size_t> occurrences);

} // namespace orrery
