#pragma once

#include "engine/physics/dynamics/arena.h"

namespace orrery::rigid {

/// Without any friction in its joints, a ragdoll's arm would twist or dangle for ever. So while at least two limbs of
/// an island lie on something, its joints without motors get a little. A limb has a ball joint or a hinge with limits.
void setFrictionOfLimbs(Arena& arena, const Island& island);

} // namespace orrery::rigid
