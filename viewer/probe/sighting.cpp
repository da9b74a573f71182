#include "viewer/probe/sighting.h"

#include "engine/core/text.h"
#include "engine/physics/query.h"
#include "engine/plan/body_parts.h"
#include "engine/timeline/surfaces.h"

#include <unordered_set>

namespace orrery {
namespace {

std::string disagreementAt(const Moment& moment, std::size_t body, const Line& sight, const SurfaceHit& surface) {
    const Collider* collider = moment.colliderOf(body);
    if (!collider)
        return {};
    const auto entry = entryInto(moment, body, sight);
    if (!entry)
        return "its collider does not cover its mesh here";
    // The flat faces of a round shape lie a little inside its collider, and a glancing line magnifies that.
    const double tolerance = 0.002 + 0.01 * smallest(collider->bounds.size());
    const double gap = *entry - surface.distance;
    if (std::abs(gap * dot(surface.normal, sight.direction)) <= tolerance)
        return {};
    return fmt::format("its collider is {} m {} its mesh here", formatNumber(std::abs(gap), 3),
                       gap < 0 ? "in front of" : "behind");
}

} // namespace

std::vector<SeenSurface> surfacesSeen(const Moment& moment, const Line& sight, std::size_t world) {
    const Playback& playback = *moment.playback;
    std::vector<SeenSurface> seen;
    std::unordered_set<std::size_t> mobs;
    std::unordered_set<std::size_t> bodies;
    for (const SurfaceHit& surface : surfacesAlong(moment.tableau, sight)) {
        if ((world != noIndex && playback.worldOf(surface.occurrence) != world) ||
            !mobs.insert(surface.occurrence).second)
            continue;
        const std::size_t body = coveringBody(playback.occurrences(), surface.occurrence);
        const bool isFrontOfBody = body != noIndex && bodies.insert(body).second;
        seen.push_back({surface.occurrence, surface.distance, body,
                        isFrontOfBody ? disagreementAt(moment, body, sight, surface) : std::string()});
    }
    return seen;
}

std::optional<double> entryInto(const Moment& moment, std::size_t body, const Line& line) {
    const Collider* collider = moment.colliderOf(body);
    if (!collider)
        return std::nullopt;
    const QueryTarget target{{collider, moment.tableau.placements[body].pose}};
    const Bounds bounds = target.shape.bounds();
    const Query ray{.origin = line.origin,
                    .direction = line.direction,
                    .maxDistance = distance(line.origin, bounds.centre()) + bounds.radius()};
    const auto result = runQuery({&target, 1}, ray, Explain::No);
    return result && !result->hits.empty() ? std::optional(result->hits.front().distance) : std::nullopt;
}

} // namespace orrery
