#include "viewer/viewport/go_to.h"
#include "viewer/viewport/marks.h"

namespace orrery {
namespace {

Bounds boundsOfSpot(const Picture& picture, const Spot& spot) {
    const Playback& playback = *picture.moment->playback;
    const Tableau& tableau = picture.moment->tableau;
    Bounds wanted;
    Bounds scenery;
    for (const std::size_t occurrence : spot.occurrences) {
        if (occurrence == noIndex || !tableau.appearances[occurrence].exists)
            continue;
        Bounds own = picture.boundsOf(occurrence);
        if (own.isEmpty())
            own.add(tableau.placements[occurrence].pose.position);
        const BodyDef* body = playback.bodyDefOf(occurrence);
        if (isFinite(own.size()))
            (body && body->properties.type == BodyType::Static ? scenery : wanted).add(own);
    }
    const Pose root = tableau.placementOf(spot.world == noIndex ? noIndex : playback.worlds[spot.world].root).pose;
    for (const Vec3& point : spot.points)
        if (isFinite(point))
            wanted.add(root.apply(point));
    return wanted.isEmpty() ? scenery : wanted;
}

bool isInPlainView(const Bounds& bounds, const View& view) {
    for (int corner = 0; corner < 8; ++corner)
        if (!isOnScreen(view, bounds.corner(corner)))
            return false;
    return 2 * bounds.radius() >= pixelAt(view, bounds.centre()) * view.size.y / 6;
}

} // namespace

void goTo(Viewport& viewport, const Spot& spot) {
    Workspace& workspace = viewport.workspace();
    if (spot.time) {
        workspace.playhead().setPlaying(false);
        workspace.playhead().seek(*spot.time);
    }
    std::size_t world = spot.world;
    if (world == noIndex && !spot.occurrences.empty() && spot.occurrences.front() != noIndex)
        world = workspace.playback()->worldOf(spot.occurrences.front());
    if (world != noIndex && workspace.shownWorld() != noIndex && workspace.shownWorld() != world)
        workspace.setShownWorld(world);

    Bounds bounds = boundsOfSpot(viewport.picture(), spot);
    if (bounds.isEmpty())
        return;
    if (bounds.radius() < 1e-4)
        bounds = bounds.grown(0.3);
    if (!isInPlainView(bounds, viewport.view()))
        viewport.navigator().frame(bounds.grown(0.8 * bounds.radius()));
}

} // namespace orrery
