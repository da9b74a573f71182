#include "engine/playback/queries/aimed_probe.h"

namespace orrery {

ProbeQuery AimedProbe::askedAt(const Moment& moment) const {
    if (pinned != noIndex)
        return queryOfProbe(moment, pinned);
    const Vec3 anchor = moment.tableau.placementOf(carrier).pose.position;
    ProbeQuery asked = loose;
    asked.query.origin += anchor;
    asked.query.end += anchor;
    return asked;
}

Result<QueryResult> AimedProbe::resultAt(const Moment& moment) const {
    if (const std::size_t holder = pinned == noIndex ? carrier : pinned;
        holder != noIndex && !moment.tableau.appearances[holder].exists)
        return fail("{} does not exist at this time", moment.playback->pathOf(holder));
    const ProbeQuery asked = askedAt(moment);
    return runQuery(moment, asked.query, asked.world);
}

} // namespace orrery
