#pragma once

#include "engine/scene/scene_builder.h"
#include "engine/timeline/timeline.h"

namespace orrery::ragdoll {

/// Two limbs, as occurrences.
using Neighbours = std::pair<std::size_t, std::size_t>;

/// Lets the limbs of the draft pass through each other if they overlap as authored or at `time`, unless a joint sees to
/// that. The groups of an earlier call give way, and others stay.
void ignoreOverlaps(SceneBuilder& draft, const Timeline& timeline, std::span<const std::size_t> limbs,
                    const std::set<Neighbours>& joined, double time);

/// The node that keeps the names of those groups to itself. `noIndex` if the limbs have no ancestor in common.
std::size_t ownerOfGroups(const Occurrences& occurrences, std::span<const std::size_t> limbs);

} // namespace orrery::ragdoll
