#include "engine/simulation/playback.h"

#include "engine/core/text.h"
#include "engine/scene/paths.h"

namespace orrery {

double PlayedWorld::recordedUntil() const {
    return run ? std::max(spec->timeOf(run->recording().lastStep()), 0.0) : infinity;
}

bool PlayedWorld::isSettledAt(double time) const {
    return !run || run->recording().isSettled(spec->firstStepFrom(time));
}

std::size_t Playback::worldOf(std::size_t occurrence) const {
    const std::size_t root = occurrence == noIndex ? noIndex : occurrences()[occurrence].physicsRoot;
    if (root == noIndex)
        return 0;
    const auto world = std::ranges::lower_bound(worlds.begin() + 1, worlds.end(), root, {}, &PlayedWorld::root);
    return static_cast<std::size_t>(world - worlds.begin());
}

std::string Playback::nameOf(std::size_t world) const {
    return worldName(scene(), worlds[world].rootPath);
}

Result<std::size_t> Playback::findWorld(std::string_view name) const {
    if (name == "default")
        return 0;
    const auto path = parsePath(scene(), name);
    if (!path)
        return fail("unknown world: {}", path.error().message);
    if (path->empty() || scene().node(path->back()).type != NodeType::PhysicsRoot)
        return fail("{} is not a physics root; it belongs to the world {}", name,
                    worldName(scene(), physicsRootOf(scene(), *path)));
    return worldOf(occurrences().find(*path));
}

std::optional<Error> Playback::failureOf(std::size_t world) const {
    const PlayedWorld& played = worlds[world];
    const auto failure = played.run ? played.run->recording().failure() : std::nullopt;
    if (!failure)
        return std::nullopt;
    const std::string culprit = failure->body == noIndex
                                    ? ""
                                    : " at " + formatPath(scene(), occurrences().pathOf(played.bodies[failure->body]));
    return Error{fmt::format("world {} stopped after {} s{}: {}", nameOf(world), formatNumber(played.recordedUntil()),
                             culprit, failure->cause)};
}

} // namespace orrery
