#include "viewer/film/shot.h"

#include "engine/scene/attributes/settings.h"
#include "viewer/viewport/bones.h"

#include <algorithm>

namespace orrery {

double Shot::simulatedUntil() const {
    const Settings& settings = playback->scene().settings();
    double ahead = 0;
    if (overlays.shows(OverlayKind::Paths))
        ahead = infinity;
    else if (overlays.shows(OverlayKind::Scripts))
        for (const PlayedWorld& world : playback->worlds) // A step's log comes with the step after it.
            ahead = std::max(ahead, world.def->timeOf(1));
    return std::max(times.last(), std::min(times.last() + ahead, settings.get(attr::duration)));
}

OverlayChoice leastOverlays(const Timeline& timeline) {
    OverlayChoice choice;
    choice.showIf(OverlayKind::Bones, !bareBones(timeline).empty());
    return choice;
}

} // namespace orrery
