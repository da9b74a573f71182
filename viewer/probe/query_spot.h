#pragma once

#include "engine/physics/query.h"
#include "viewer/viewport/go_to.h"

namespace orrery {

/// What to frame of a query in scene space: its carrier, and its way up to what it hits or should have hit.
Spot spotOfQuery(const Query& query, const QueryResult& result, std::size_t carrier, const Occurrences& occurrences);

} // namespace orrery
