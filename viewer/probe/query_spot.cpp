#include "viewer/probe/query_spot.h"

#include "viewer/probe/probe_report.h"

namespace orrery {

Spot spotOfQuery(const Query& query, const QueryResult& result, std::size_t carrier, const Occurrences& occurrences) {
    constexpr double longestIntoNothing = 10;
    const Course course = courseOf(query).value_or(Course{{query.origin}});
    double shown = longestIntoNothing;
    if (!result.hits.empty())
        shown = result.hits.front().distance;
    else if (const Skipped* culprit = culpritOf(occurrences, query, result, carrier); culprit && culprit->distance > 0)
        shown = std::max(culprit->distance, std::min(course.length, 2 * culprit->distance));
    Bounds way;
    way.add(query.origin);
    way.add(course.line.at(std::min(shown, course.length)));
    if (const auto volume = volumeOf(query))
        way = way.grown(volume->bounds.radius());
    const bool isBody = carrier != noIndex && occurrences[carrier].node->collides();
    return {.occurrences = {isBody ? carrier : noIndex}, .points = {way.min, way.max}};
}

} // namespace orrery
