#include "engine/simulation/playback.h"

#include "engine/core/text.h"
#include "engine/simulation/scripting.h"

namespace orrery {

double PlayedWorld::recordedUntil() const {
    return run ? std::max(spec->timeOf(run->recording().lastStep()), 0.0) : infinity;
}

bool PlayedWorld::isSettledAt(double time) const {
    return !run || run->recording().isSettled(spec->firstStepFrom(time));
}

std::size_t Playback::worldOf(std::size_t occurrence) const {
    const Occurrence found = occurrence == noIndex ? Occurrence() : occurrences()[occurrence];
    return worldWithRoot(worlds, found.physicsRoot, found.isFlat);
}

const BodySpec* Playback::specOf(std::size_t occurrence) const {
    if (occurrence == noIndex || bodyOf[occurrence] == noIndex)
        return nullptr;
    return &worlds[worldOf(occurrence)].spec->bodies[bodyOf[occurrence]];
}

std::string Playback::nameOf(std::size_t world) const {
    return worldName(scene(), worlds[world].id);
}

std::size_t Playback::findWorld(const WorldId& id) const {
    const auto world = std::ranges::find(worlds, id, &PlayedWorld::id);
    return world == worlds.end() ? noIndex : static_cast<std::size_t>(world - worlds.begin());
}

Result<std::size_t> Playback::findWorld(std::string_view name) const {
    if (name == "default" || name == "default2d")
        return worldWithRoot(worlds, noIndex, name == "default2d");
    const auto path = parsePath(scene(), name);
    if (!path)
        return fail("unknown world: {}", path.error().message);
    if (path->empty() || !scene().node(path->back()).isPhysicsRoot())
        return fail("{} is not a physics root; it belongs to the world {}", name,
                    worldName(scene(), worldAt(scene(), *path)));
    return worldOf(occurrences().find(*path));
}

std::optional<Error> Playback::failureOf(std::size_t world) const {
    const PlayedWorld& played = worlds[world];
    const auto failure = played.run ? played.run->recording().failure() : std::nullopt;
    if (!failure)
        return std::nullopt;
    std::string culprit = failure->body == noIndex ? "" : " at " + pathOf(played.bodies[failure->body]);
    if (const auto error = failure->scripts ? failure->scripts->error : std::nullopt)
        culprit = fmt::format(" in the script of {}{}", pathOf(played.members[error->member]),
                              error->line > 0 ? fmt::format(", line {}", error->line) : "");
    return Error{fmt::format("world {} stopped after {} s{}: {}", nameOf(world), formatNumber(played.recordedUntil()),
                             culprit, failure->cause)};
}

} // namespace orrery
