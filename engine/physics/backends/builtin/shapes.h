#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/backends/builtin/collision/shape.h"
#include "engine/physics/contacts/piece.h"

namespace orrery::builtin {

/// Throws OutOfRange for a collider that is too large.
Shape solidShapeOf(const Collider& collider);

/// About an origin, and scaled. If it needs a hull, it fills this one and points to it.
Piece pieceOf(const rigid::Piece& piece, const Vec3& origin, double scale, Hull& hull);

} // namespace orrery::builtin
