#include "viewer/probe/miss_search.h"

#include <algorithm>

namespace orrery {

std::optional<MissSearch::Miss> MissSearch::nearest(bool forwards) const {
    const Claim highest = highestClaim();
    std::optional<Miss> nearest;
    for (const Source& source : sources_) {
        auto miss = source.claim() == highest ? source.find(forwards) : std::nullopt;
        if (miss && (!nearest || (forwards ? miss->time < nearest->time : miss->time > nearest->time)))
            nearest = std::move(miss);
    }
    return nearest;
}

MissSearch::Claim MissSearch::highestClaim() const {
    Claim highest = Claim::None;
    for (const Source& source : sources_)
        highest = std::max(highest, source.claim());
    return highest;
}

} // namespace orrery
