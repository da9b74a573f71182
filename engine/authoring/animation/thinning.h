#pragma once

#include "engine/scene/track.h"

namespace orrery {

/// Between two vectors, or between two rotations as unit quaternions, where it is about half the angle in radians.
double separation(const AttributeInfo& attribute, const Value& first, const Value& second);

/// Drops the linear keys of a track that the others repeat to within `tolerance`, as `separation` measures it.
void thin(Track& track, double tolerance);

} // namespace orrery
