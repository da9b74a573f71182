#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// By occurrence: whether it is a trigger at the tableau's time, or a part of one. Such a shape marks out a space, so
/// it blocks no line of sight and is not handed to other programs as a solid.
std::vector<bool> triggerShapes(const Tableau& tableau);

} // namespace orrery
