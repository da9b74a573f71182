#include "engine/playback/queries/pinned_probes.h"

#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/transform.h"

namespace orrery {

void aimAlong(Query& query, const Vec3& direction, double reach) {
    query.direction = direction;
    query.maxDistance = reach;
    query.end = length(direction) > 0 ? query.origin + reach * normalize(direction) : query.origin;
}

void aimAt(Query& query, const Vec3& end) {
    query.end = end;
    query.maxDistance = distance(query.origin, end);
    if (query.maxDistance > 0)
        query.direction = (end - query.origin) / query.maxDistance;
}

std::vector<std::size_t> pinnedProbes(const Timeline& timeline) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<std::size_t> probes;
    for (const std::size_t fitting : timeline.fittings())
        if (occurrences[fitting].node->type == NodeType::Probe && occurrences.isChosen(fitting))
            probes.push_back(fitting);
    return probes;
}

ProbeQuery queryOfProbe(const Moment& moment, std::size_t probe) {
    const Occurrence& occurrence = moment.playback->occurrences()[probe];
    const Node& node = *occurrence.node;
    const Time time = moment.tableau.time;
    const bool turns = node.get(attr::probeTurns);
    // Not the node's own placement, which a stretched ancestor would bend.
    const Quat outer = turns ? moment.tableau.placementOf(occurrence.parent).pose.rotation : noRotation;
    Query query{.kind = node.get(attr::probeKind),
                .origin = moment.tableau.placements[probe].pose.position,
                .radius = node.get(attr::probeRadius),
                .halfHeight = node.get(attr::probeHalfHeight),
                .halfExtents = node.get(attr::probeHalfExtents),
                .rotation = outer * valueAt(node, attr::rotation, time),
                .layers = {static_cast<std::uint32_t>(node.get(attr::probeMask))}};
    aimAlong(query, query.rotation * valueAt(node, attr::probeDirection, time), valueAt(node, attr::probeReach, time));

    const ProbeWorld world = node.get(attr::probeWorld);
    return {query,
            world == ProbeWorld::All ? noIndex
                                     : moment.playback->registry.worldAround(probe, world == ProbeWorld::Own2D),
            turns};
}

std::size_t carrierOf(const Occurrences& occurrences, std::size_t probe) {
    const std::size_t parent = occurrences[probe].parent;
    return parent == noIndex || occurrences[parent].node->isPhysicsRoot() ? noIndex : parent;
}

ProbeOutcome outcomeOfProbe(const Moment& moment, std::size_t probe) {
    if (!moment.tableau.appearances[probe].exists)
        return ProbeOutcome::Absent;
    const ProbeQuery asked = queryOfProbe(moment, probe);
    const auto result = runQuery(moment, asked.query, asked.world, Explain::No);
    if (!result)
        return ProbeOutcome::Failed;
    return result->hits.empty() ? ProbeOutcome::Miss : ProbeOutcome::Hit;
}

} // namespace orrery
