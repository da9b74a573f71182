#pragma once

#include "engine/curves/key.h"

namespace orrery {

/// Maps progress through a segment, 0 to 1, to the share of the change made so far. A spline counts as linear.
double eased(Ease ease, double progress);

} // namespace orrery
