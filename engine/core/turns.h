#pragma once

#include "engine/core/math.h"

namespace orrery {

/// Radians about each axis, the shorter way.
Vec3 turnBetween(const Quat& from, const Quat& to);

} // namespace orrery
