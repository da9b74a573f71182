#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// A car that faces +X and stands on y = 0: a chassis with the controls, and below it four wheels and their joints.
/// Add it with `insertScene`.
Scene newVehicle();

} // namespace orrery
