#pragma once

#include "engine/physics/query.h"
#include "engine/playback/moment.h"

namespace orrery {

/// In scene space, against the poses that the moment shows, in one world or, for `noIndex`, in all.
/// Its targets are occurrences. A query in the plane of a 2D world that it names ignores depth.
Result<QueryResult> runQuery(const Moment& moment, const Query& query, std::size_t world = noIndex,
                             Explain explain = Explain::Yes);

/// In plain words and with the figures, such as "it is on layer 3 (Ground), which the mask leaves out".
std::string explain(const Playback& playback, const Query& query, const Skipped& skipped);

} // namespace orrery
