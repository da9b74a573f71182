#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// Where an occurrence is, given the local transform of each on its path. `simulated` is in order of occurrence.
Placement placementAlong(const Occurrences& occurrences, std::size_t occurrence,
                         std::span<const SimulatedPose> simulated,
                         const std::function<Transform(std::size_t)>& transformOf, std::span<const Shift> shifts = {});

} // namespace orrery
