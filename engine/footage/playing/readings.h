#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/physics/joint.h"

namespace orrery::captured {

/// By joint of the def. What the program did not say comes from the frame of that step, or else is NaN.
std::vector<JointState> jointStatesAt(const Roles& roles, std::int64_t step, const Frame& frame);

/// What the drive of a joint's main axis was asked for at a step, in metres and radians, by that step's readings.
double targetOf(const JointInfo& joint, std::span<const ReadingRow> readings, double unit);

} // namespace orrery::captured
