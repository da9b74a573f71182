#include "viewer/timeline/stepping.h"

namespace orrery {

const WorldDef& steppedWorld(Workspace& workspace) {
    const Playback& playback = *workspace.playback();
    std::size_t world = workspace.shownWorld();
    if (world == noIndex && !workspace.selection().isEmpty())
        if (const std::size_t current = playback.occurrences().find(workspace.selection().current());
            current != noIndex)
            world = playback.worldOf(current);
    return world != noIndex && playback.worlds[world].run ? *playback.worlds[world].def : playback.finestClock();
}

void goToAdjacentStep(Workspace& workspace, bool forwards) {
    Playhead& playhead = workspace.playhead();
    playhead.setPlaying(false);
    const WorldDef& world = steppedWorld(workspace);
    const double now = world.stepAt(playhead.time());
    const double next = world.timeOf(std::llround(forwards ? std::floor(now) + 1 : std::max(std::ceil(now) - 1, 0.0)));
    playhead.seek(forwards ? std::max(next, playhead.time()) : next); // A capture may end before the timeline does.
}

} // namespace orrery
