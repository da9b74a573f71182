#pragma once

#include "engine/io/importer/assimp/tree.h"

namespace orrery::assimp {

std::vector<Take> readTakes(const Source& source);

/// Whether its keys differ by more than the noise of floats.
bool varies(const Track& track);
bool isNear(const Value& a, const Value& b);

} // namespace orrery::assimp
