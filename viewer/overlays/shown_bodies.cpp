#include "viewer/overlays/shown_bodies.h"

#include "viewer/overlays/marks.h"

namespace orrery {

Vec3 ShownBody::velocity() const {
    if (state)
        return world.root.rotation * state->velocity;
    if (type() != BodyType::Kinematic)
        return Vec3(0);

    constexpr double interval = 1e-4;
    const WorldSpec& physics = *world.played->spec;
    const Frame& states = world.now->states;
    const Vec3 position = physics.place(spec->link, world.time, states).pose.position;
    Vec3 velocity = (physics.place(spec->link, world.time + interval, states).pose.position - position) / interval;
    if (const std::size_t carrier = spec->properties.carrier; carrier != noIndex && !states.empty())
        if (const auto& carrying = states[physics.bodies[carrier].slot]) {
            const Vec3 pivot = carrying->pose.apply((*world.now->colliders)[carrier]->mass.centre);
            velocity += carrying->velocity + cross(carrying->angularVelocity, position - pivot);
        }
    return world.root.rotation * velocity;
}

std::vector<ShownWorld> shownWorlds(const Picture& picture) {
    const Moment& moment = *picture.moment;
    std::vector<ShownWorld> worlds;
    for (std::size_t index = 0; index < moment.worlds.size(); ++index) {
        const PlayedWorld& played = moment.playback->worlds[index];
        if (!played.run || (picture.onlyWorld != noIndex && picture.onlyWorld != index))
            continue;
        const double time = std::min(moment.snapshot.time.value_or(0), played.recordedUntil());
        worlds.push_back({index, &played, &moment.worlds[index], moment.snapshot.placementOf(played.root).pose, time,
                          static_cast<std::int64_t>(played.spec->stepAt(time))});
    }
    return worlds;
}

std::vector<ShownBody> shownBodies(const Picture& picture, bool (*isWanted)(const BodySpec&)) {
    const Moment& moment = *picture.moment;
    std::vector<ShownBody> bodies;
    for (const ShownWorld& world : shownWorlds(picture))
        for (std::size_t index = 0; index < world.played->bodies.size(); ++index) {
            const BodySpec& spec = world.played->spec->bodies[index];
            if (isWanted && !isWanted(spec))
                continue;
            const std::size_t occurrence = world.played->bodies[index];
            if (const Collider* collider = moment.colliderOf(occurrence))
                bodies.push_back({world, occurrence, &spec, collider, moment.stateOf(occurrence),
                                  moment.snapshot.placements[occurrence].pose});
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
