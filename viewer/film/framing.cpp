#include "viewer/film/framing.h"

#include "engine/timeline/surfaces.h"
#include "viewer/viewport/markers.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t mostSamples = 90;
/// A body is lost if it ends this many radii of the first frame's bounds below them.
constexpr double lostDepth = 2;

Picture pictureOf(const Shot& shot, Moment moment) {
    return {.moment = std::make_shared<const Moment>(std::move(moment)), .onlyWorld = shot.onlyWorld};
}

/// Those that physics has taken far below the rest. None if nothing is left behind.
std::vector<const Surface*> lostSurfaces(const Shot& shot, const Bounds& atStart) {
    const Picture end = pictureOf(shot, Moment::of(shot.playback, shot.times.last()));
    const auto isSimulated = [&](std::size_t occurrence) {
        for (; occurrence != noIndex; occurrence = shot.playback->occurrences()[occurrence].parent)
            if (end.moment->stateOf(occurrence))
                return true;
        return false;
    };
    std::vector<const Surface*> lost;
    bool isAnyLeft = false;
    for (const Surface& surface : shot.playback->timeline->surfaces()) {
        if (!end.shows(surface.occurrence))
            continue;
        const double top = roughBounds(end.moment->snapshot, surface).max.y;
        if (top < atStart.min.y - lostDepth * atStart.radius() && isSimulated(surface.occurrence))
            lost.push_back(&surface);
        else
            isAnyLeft = true;
    }
    if (!isAnyLeft || atStart.isEmpty())
        lost.clear();
    return lost;
}

} // namespace

Result<View> steadyView(const Shot& shot, const Progress& progress) {
    const Bounds atStart = boundsToFrame(pictureOf(shot, Moment::of(shot.playback, shot.times.start)));
    const std::size_t steps = shot.times.count() - 1;
    const std::size_t samples = std::min(steps, mostSamples);
    const std::vector<const Surface*> lost = samples > 0 ? lostSurfaces(shot, atStart) : std::vector<const Surface*>();

    Bounds bounds = atStart;
    for (std::size_t sample = 1; sample <= samples; ++sample) {
        ORRERY_TRY(progress.reach(static_cast<double>(sample) / static_cast<double>(samples), "Framing"));
        Moment moment = Moment::of(shot.playback, shot.times.at(sample * steps / samples));
        for (const Surface* surface : lost)
            if (roughBounds(moment.snapshot, *surface).max.y < atStart.min.y)
                moment.snapshot.appearances[surface->occurrence].visible = false;
        if (const Bounds now = boundsToFrame(pictureOf(shot, std::move(moment))); !now.isEmpty())
            bounds.add(now);
    }
    const Vec2 size(shot.size.width(), shot.size.height());
    Orbit orbit;
    orbit.frame(bounds, size);
    return orbit.view(size);
}

} // namespace orrery
