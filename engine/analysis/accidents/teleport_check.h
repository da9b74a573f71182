#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/movements.h"

namespace orrery {

/// Of the bodies that have just jumped: whether one has landed deep inside another.
void checkTeleports(const Movements& movements, Accidents& accidents);

} // namespace orrery
