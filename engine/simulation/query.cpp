#include "engine/simulation/raycast.h"

#include "engine/simulation/body_parts.h"
#include "engine/timeline/surfaces.h"

#include <unordered_set>

namespace orrery {
namespace {

struct ReasonText {
    std::string_view name;
    std::string_view explanation;
};

constexpr std::array<ReasonText, 6> reasonTexts{{
    {"other_world", "it is in another world"},
    {"trigger", "it is a trigger"},
    {"layer_mask", "its layer is not in the mask"},
    {"started_inside", "the ray starts inside it"},
    {"too_far", "it is out of reach"},
    {"no_collider", "it has no collider there"},
}};

Result<Line> lineOf(const Ray& ray) {
    if (!isFinite(ray.origin))
        return fail("a ray's origin must be finite");
    if (!isFinite(ray.direction) || ray.direction == Vec3(0))
        return fail("a ray's direction must be finite and not zero");
    if (!(ray.maxDistance >= 0))
        return fail("a ray's maximum distance must not be negative");
    return Line{ray.origin, normalize(ray.direction / largest(abs(ray.direction)))};
}

std::optional<SkipReason> whyFiltered(const BodyProperties& body, const Ray& ray, bool isInWorld) {
    if (!isInWorld)
        return SkipReason::OtherWorld;
    if (body.trigger)
        return SkipReason::Trigger;
    if (!ray.layers.contains(body.layer))
        return SkipReason::LayerMask;
    return std::nullopt;
}

/// Returns the bodies that the line meets, whether or not they count.
std::unordered_set<std::size_t> traceBodies(const Moment& moment, const Ray& ray, const Line& line, std::size_t only,
                                            QueryResult& result) {
    std::unordered_set<std::size_t> met;
    for (std::size_t index = 0; index < moment.worlds.size(); ++index) {
        const PlayedWorld& world = moment.playback->worlds[index];
        const auto& colliders = moment.worlds[index].colliders;
        for (std::size_t body = 0; colliders && body < world.bodies.size(); ++body) {
            const std::size_t occurrence = world.bodies[body];
            if (!moment.snapshot.appearances[occurrence].exists)
                continue;
            const auto [entry, inside] = trace(line, *(*colliders)[body], moment.snapshot.placements[occurrence].pose);
            if (!entry && !inside)
                continue;
            met.insert(occurrence);
            const double distance = entry ? entry->distance : 0;
            const auto filtered =
                whyFiltered(world.spec->bodies[body].properties, ray, only == noIndex || only == index);
            if (filtered) {
                if (distance <= ray.maxDistance)
                    result.skipped.push_back({occurrence, *filtered, distance});
            } else if (!entry) {
                result.skipped.push_back({occurrence, SkipReason::StartedInside, 0});
            } else if (distance > ray.maxDistance) {
                result.skipped.push_back({occurrence, SkipReason::TooFar, distance});
            } else {
                result.hits.push_back({occurrence, index, line.at(distance), entry->normal, distance});
            }
        }
    }
    return met;
}

} // namespace

std::string_view nameOf(SkipReason reason) {
    return reasonTexts[static_cast<std::size_t>(reason)].name;
}

std::string_view explain(SkipReason reason) {
    return reasonTexts[static_cast<std::size_t>(reason)].explanation;
}

Result<QueryResult> raycastAll(const Moment& moment, const Ray& ray, std::size_t world) {
    const auto line = lineOf(ray);
    ORRERY_TRY(line);
    for (std::size_t index = 0; index < moment.worlds.size(); ++index)
        if (!moment.worlds[index].ready && (world == noIndex || world == index))
            return fail(moment.playback->failureOf(index).value_or(
                Error{fmt::format("world {} is not simulated this far yet", moment.playback->nameOf(index))}));

    QueryResult result;
    const auto met = traceBodies(moment, ray, *line, world, result);
    for (const SurfaceHit& surface : surfacesAlong(moment.snapshot, *line))
        if (surface.distance <= ray.maxDistance &&
            !met.contains(coveringBody(moment.playback->occurrences(), surface.occurrence)))
            result.skipped.push_back({surface.occurrence, SkipReason::NoCollider, surface.distance});
    std::ranges::stable_sort(result.hits, {}, &Hit::distance);
    std::ranges::stable_sort(result.skipped, {}, &Skipped::distance);
    return result;
}

Result<QueryResult> raycast(const Moment& moment, const Ray& ray, std::size_t world) {
    auto result = raycastAll(moment, ray, world);
    if (result && !result->hits.empty()) {
        result->hits.resize(1);
        std::erase_if(result->skipped, [&](const Skipped& row) { return row.distance > result->hits[0].distance; });
    }
    return result;
}

} // namespace orrery
