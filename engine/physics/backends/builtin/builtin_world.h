#pragma once

#include "engine/physics/backend.h"

namespace orrery {

/// Fixed-point XPBD for 3D and 2D worlds, which gives the same bits on every machine.
Backend builtinBackend();

} // namespace orrery
