#pragma once

#include "engine/playback/queries/pinned_probes.h"

namespace orrery {

/// A probe that can be asked at any moment of its playback, on any thread.
struct AimedProbe {
    std::size_t pinned = noIndex; // These two are occurrences. It is loose unless it is pinned.
    std::size_t carrier = noIndex;
    ProbeQuery loose; // Its origin and end are relative to the carrier.

    ProbeQuery askedAt(const Moment& moment) const;
    Result<QueryResult> resultAt(const Moment& moment) const;
};

} // namespace orrery
