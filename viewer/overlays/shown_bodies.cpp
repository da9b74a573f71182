#include "viewer/overlays/shown_bodies.h"

#include "viewer/viewport/marks.h"

namespace orrery {

Vec3 ShownBody::velocity() const {
    const auto measured = world.sample->measure(index());
    return measured ? world.root.rotation * measured->state.velocity : Vec3(0);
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

double remotenessOf(const Vec3& point, bool isSelected, const View& view) {
    if (!isOnScreen(view, point))
        return infinity;
    const double away = distance(point, view.pose.position);
    return isSelected ? -1 / (1 + away) : away;
}

} // namespace orrery
