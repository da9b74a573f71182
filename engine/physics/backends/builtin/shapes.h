#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/backends/builtin/collision/shape.h"

namespace orrery::builtin {

/// Both throw OutOfRange for a collider that is too large.
Shape solidShapeOf(const Collider& collider);
/// The collider after a rotation, as it is seen along Z.
Shape flatShapeOf(const Collider& collider, const Quat& tilt);

} // namespace orrery::builtin
