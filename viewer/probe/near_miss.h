#pragma once

#include "engine/playback/queries/pinned_probes.h"

namespace orrery {

struct NearMiss {
    std::size_t body = 0;
    double gap = 0; // How much thicker the query would have to be on every side, to within 0.02 mm.
};

/// For a query that meets nothing: the closest body within a metre that it could have hit, `ignored` aside.
std::optional<NearMiss> nearMissOf(const Moment& moment, const ProbeQuery& asked, std::size_t ignored);

} // namespace orrery
