#pragma once

#include "engine/core/math.h"

#include <span>
#include <vector>

namespace orrery::assimp {

/// One for each corner, three corners to a triangle. Faces that meet at a shallow angle share theirs. `corners` count
/// in `places`, which must all differ. Gives none where that would look no different from flat shading.
std::vector<Vec3f> smoothNormals(std::span<const Vec3f> places, std::span<const unsigned> corners);

} // namespace orrery::assimp
