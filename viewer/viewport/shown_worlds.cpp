#include "viewer/viewport/shown_worlds.h"

namespace orrery {

std::vector<ShownWorld> shownWorlds(const Picture& picture) {
    const Moment& moment = *picture.moment;
    std::vector<ShownWorld> worlds;
    for (std::size_t index = 0; index < moment.worlds.size(); ++index) {
        const PlayedWorld& played = moment.playback->worlds[index];
        if (!played.run || (picture.onlyWorld != noIndex && picture.onlyWorld != index))
            continue;
        const double time = std::min(moment.tableau.time.value_or(0), played.recordedUntil());
        const WorldMoment& now = moment.worlds[index];
        static const Colliders uncooked; // No body is shown then, and so none is measured.
        worlds.push_back(
            {index, &played, &now, moment.tableau.placementOf(played.root).pose, time,
             static_cast<std::int64_t>(played.def->stepAt(time)),
             std::make_shared<const WorldSample>(played, now.colliders ? *now.colliders : uncooked, now.states, time)});
    }
    return worlds;
}

} // namespace orrery
