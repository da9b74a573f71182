#include "engine/analysis/log/script_walk.h"

namespace orrery {

ScriptWalk::ScriptWalk(std::shared_ptr<const Playback> playback, double until) : playback_(std::move(playback)) {
    for (std::size_t world = 0; world < playback_->worlds.size(); ++world)
        if (const PlayedWorld& played = playback_->worlds[world]; isScripted(played))
            unread_[world] = {0, stepUnderWay(*playback_, played, until) + 1};
}

ScanProgress ScriptWalk::advance(TimeLimit limit, const Visit& visit) {
    ScanProgress progress{};
    do {
        progress = ScanProgress::Finished;
        for (auto& [index, steps] : unread_) {
            const PlayedWorld& world = playback_->worlds[index];
            if (steps.first >= steps.end)
                continue;
            if (!world.run->recording().isSettled(steps.first + 1)) {
                progress = std::max(progress, ScanProgress::WaitingForPhysics);
            } else if (const auto scripts = scriptsOfStep(world, steps.first++)) {
                visit(index, *scripts);
                progress = ScanProgress::OutOfTime;
            } else {
                steps.end = 0;
            }
        }
    } while (progress == ScanProgress::OutOfTime && !limit.hasPassed());
    return progress;
}

} // namespace orrery
