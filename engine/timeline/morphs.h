#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// Whether the occurrence's parent is a mesh with a vertex for each of the morph's offsets.
bool fitsItsMesh(const Occurrences& occurrences, std::size_t morph);

/// Fills in `snapshot.deformed` from these occurrences of morphs.
void applyMorphs(Snapshot& snapshot, std::span<const std::size_t> morphs);

} // namespace orrery
