#pragma once

#include "engine/curves/keyed.h"

namespace orrery {

/// The last time after `from`, and up to `to`, from which the value has changed all at once: at a stepped key, or where
/// a loop wraps to a start that is not its end.
std::optional<double> lastJumpOf(const Keyed<Vec3>& keyed, double from, double to);
std::optional<double> lastJumpOf(const Keyed<Quat>& keyed, double from, double to);

} // namespace orrery
