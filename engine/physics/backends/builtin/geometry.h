#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/backends/builtin/collision/shape.h"

namespace orrery::builtin {

/// A GeometryFactory. It gives null for a collider that is too large, which a world then refuses.
std::shared_ptr<const ColliderGeometry> geometryOf(const Collider& collider);
/// The one in its geometry, if it has any.
std::shared_ptr<const Shape> shapeOf(const Collider& collider);

} // namespace orrery::builtin
