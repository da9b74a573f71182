#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// Whether the occurrence's parent is a mesh with a vertex for each of the morph's offsets.
bool fitsItsMesh(const Occurrences& occurrences, std::size_t morph);

/// The skins of these occurrences of meshes.
std::vector<Skin> findBones(const Occurrences& occurrences, std::span<const std::size_t> meshes);

/// Fills in `tableau.deformed`: morphs first, and then skins.
void deform(Tableau& tableau);

} // namespace orrery
