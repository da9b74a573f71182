#include "viewer/overlays/shown_bodies.h"

#include "viewer/overlays/marks.h"

namespace orrery {

Vec3 ShownBody::velocity() const {
    const auto measured = world.sample->measure(index());
    return measured ? world.root.rotation * measured->state.velocity : Vec3(0);
}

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

std::vector<ShownBody> shownBodies(const Picture& picture, bool (*isWanted)(const BodyDef&)) {
    const Moment& moment = *picture.moment;
    std::vector<ShownBody> bodies;
    for (const ShownWorld& world : shownWorlds(picture))
        for (std::size_t index = 0; index < world.played->bodies.size(); ++index) {
            const BodyDef& def = world.def().bodies[index];
            if (isWanted && !isWanted(def))
                continue;
            const std::size_t occurrence = world.played->bodies[index];
            if (const Collider* collider = moment.colliderOf(occurrence))
                bodies.push_back({world, occurrence, &def, collider, moment.stateOf(occurrence),
                                  moment.tableau.placements[occurrence].pose});
        }
    return bodies;
}

SelectedOccurrences::SelectedOccurrences(const Picture& picture)
    : occurrences_(picture.moment->playback->occurrences()), tops_(picture.outlined) {
    std::ranges::sort(tops_);
}

bool SelectedOccurrences::contains(std::size_t occurrence) const {
    for (; occurrence != noIndex && !tops_.empty(); occurrence = occurrences_[occurrence].parent)
        if (std::ranges::binary_search(tops_, occurrence))
            return true;
    return false;
}

double remotenessOf(const Vec3& point, bool isSelected, const View& view) {
    if (!isOnScreen(view, point))
        return infinity;
    const double away = distance(point, view.pose.position);
    return isSelected ? -1 / (1 + away) : away;
}

} // namespace orrery
