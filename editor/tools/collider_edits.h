#pragma once

#include "editor/tools/gizmo_drag.h"

namespace orrery {

/// The middle and the axes of a body's collider in scene space; nothing unless the path is an unlocked body.
std::optional<Pose> colliderFrame(const Tableau& tableau, const Path& body);

/// A collider that follows its shapes has no size of its own, so scaling one makes it the primitive that fits best.
Result<Scene> changeCollider(const Tableau& tableau, const Path& body, GizmoMode mode, const GizmoChange& change);

} // namespace orrery
