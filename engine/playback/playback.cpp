#include "engine/playback/playback.h"

#include "engine/core/text.h"
#include "engine/world/scripts/script_step.h"

namespace orrery {

double PlayedWorld::recordedUntil() const {
    return run ? std::max(def->timeOf(run->recording().lastStep()), 0.0) : infinity;
}

bool PlayedWorld::isSettledAt(double time) const {
    return !run || run->recording().isSettled(def->firstStepFrom(time));
}

const BodyDef* Playback::bodyDefOf(std::size_t occurrence) const {
    if (occurrence == noIndex || bodyOf[occurrence] == noIndex)
        return nullptr;
    return &worlds[worldOf(occurrence)].def->bodies[bodyOf[occurrence]];
}

std::optional<std::pair<std::size_t, std::size_t>> Playback::findJoint(std::size_t occurrence) const {
    for (std::size_t world = 0; world < worlds.size(); ++world)
        if (const auto found = std::ranges::find(worlds[world].joints, occurrence); found != worlds[world].joints.end())
            return std::pair(world, static_cast<std::size_t>(found - worlds[world].joints.begin()));
    return std::nullopt;
}

std::string Playback::nameOf(std::size_t world) const {
    return worldName(scene(), worlds[world].id);
}

Result<std::size_t> Playback::findWorld(std::string_view name) const {
    if (name == "default" || name == "default2d")
        return registry.defaultWorld(name == "default2d");
    const auto path = parsePath(scene(), name);
    if (!path)
        return fail("unknown world: {}", path.error().message);
    if (path->empty() || !scene().node(path->back()).isPhysicsRoot())
        return fail("{} is not a physics root; it belongs to the world {}", name, nameOf(registry.worldOf(*path)));
    return registry.worldOf(*path);
}

const WorldDef& Playback::finestClock() const {
    const auto rate = [](const PlayedWorld& world) { return world.run ? world.def->stepsPerSecond : 0; };
    return *std::ranges::max_element(worlds, {}, rate)->def;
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
