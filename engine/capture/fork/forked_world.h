#pragma once

#include "engine/capture/fork/omissions.h"
#include "engine/footage/playing/casting.h"
#include "engine/playback/playback.h"
#include "engine/scene/scene_builder.h"

namespace orrery::captured {

/// A captured world while its nodes are being made into a simulated one. Times are still those of the capture.
struct ForkedWorld {
    const Playback& playback;
    const PlayedWorld& played;
    double time = 0;
    SceneBuilder& draft;
    std::set<NodeId>& gone; // To be removed.
    Omissions& omissions;

    const WorldFootage& footage() const { return *played.casting->world; }
    /// The last one up to the time.
    std::int64_t step() const { return static_cast<std::int64_t>(played.def->stepAt(time)); }
    Node& nodeAt(std::size_t occurrence) const { return draft.edit(playback.occurrences()[occurrence].node->id); }
    /// "Ball after 1.5 s".
    std::string mention(const Node& node, std::int64_t laterStep) const;
};

/// Gives the node each value in which `after` differs from `before`, so that the user's other changes stay.
void applyChanges(Node& node, const Node& before, const Node& after);

/// Those that hold at the step or later.
template <class Info>
std::span<const typename History<Info>::Version> versionsFrom(const History<Info>& history, std::int64_t step) {
    const auto& all = history.versions;
    return {std::ranges::upper_bound(all.begin() + 1, all.end(), step, {}, &History<Info>::Version::step) - 1,
            all.end()};
}

} // namespace orrery::captured
