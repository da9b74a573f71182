#include "viewer/probe/near_miss.h"

#include "engine/playback/queries/target.h"

namespace orrery {
namespace {

constexpr double widestGap = 1;
constexpr int halvings = 16; // Finer than the tenth of a millimetre that is shown.

Query thickened(Query query, const Course& course, double margin) {
    if (traitsOf(query.kind).form == QueryTraits::Form::Point) {
        query.kind = QueryKind::SphereCast;
        query.radius = 0;
        aimAlong(query, course.line.direction, course.length);
    }
    query.radius += margin;
    query.halfExtents += margin;
    return query;
}

} // namespace

std::optional<NearMiss> nearMissOf(const Moment& moment, const ProbeQuery& asked, std::size_t ignored) {
    const auto course = courseOf(asked.query);
    if (!course || (traitsOf(asked.query.kind).isCast() && course->length == 0))
        return std::nullopt;
    const Playback& playback = *moment.playback;
    std::vector<QueryTarget> targets;
    std::vector<std::size_t> bodies;
    for (std::size_t world = 0; world < playback.worlds.size(); ++world) {
        if (asked.world != noIndex && asked.world != world)
            continue;
        for (const std::size_t body : playback.worlds[world].bodies) {
            if (body == ignored)
                continue;
            targets.push_back(targetOf(moment, body));
            bodies.push_back(body);
        }
    }

    std::optional<NearMiss> nearest;
    double tooThin = 0;
    for (int round = 0; round <= halvings && (round == 0 || nearest); ++round) {
        const double margin = nearest ? (tooThin + nearest->gap) / 2 : widestGap;
        const auto result = runQuery(targets, thickened(asked.query, *course, margin), Explain::No);
        if (result && !result->hits.empty())
            nearest = {bodies[result->hits.front().target], margin};
        else
            tooThin = margin;
    }
    return nearest;
}

} // namespace orrery
