#pragma once

#include "engine/physics/query.h"

namespace orrery {

/// Whether a cast is sound but for going nowhere, as along the velocity of a resting body. A node's script gets a miss.
inline bool hasZeroDirection(Query query) {
    const QueryTraits& traits = traitsOf(query.kind);
    const bool isLine = traits.motion == QueryTraits::Motion::Line;
    if (!traits.isCast() || (isLine ? query.end != query.origin : query.direction != Vec3(0)))
        return false;
    query.direction = {0, -1, 0};
    return isLine || courseOf(query).has_value();
}

} // namespace orrery
