#include "engine/playback/contact_reader.h"

namespace orrery {

std::optional<std::vector<BodyContact>> ContactReader::at(const Moment& moment) {
    const Playback& playback = *moment.playback;
    if (!moment.tableau.time || !playback.bodyDefOf(occurrence_))
        return std::nullopt;
    const PlayedWorld& world = playback.worlds[playback.worldOf(occurrence_)];
    const std::size_t body = playback.bodyOf[occurrence_];
    const Pose root = moment.tableau.placementOf(world.root).pose;
    ContactReplay& replay = replay_ ? *replay_ : replay_.emplace(world.def);

    const std::int64_t step = world.def->firstStepFrom(*moment.tableau.time);
    std::vector<BodyContact> contacts;
    for (const auto& [a, b, point, normal, gap, impulse] : replay.at(world.run->recording(), step))
        if (a == body || b == body)
            contacts.push_back({world.bodies[a == body ? b : a], root.apply(point),
                                root.rotation * (a == body ? normal : -normal), std::max(-gap, 0.0),
                                impulse * world.def->rateAt(step)});
    std::ranges::stable_sort(contacts, std::greater(), &BodyContact::force);
    return contacts;
}

} // namespace orrery
