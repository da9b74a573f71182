#pragma once

#include "editor/fork/drift_watch.h"
#include "viewer/overlays/physics_overlay.h"

namespace orrery {

/// In the current theme. It is not that of the run before an edit, which can be shown too.
QColor captureGhostColor();
/// Draws the bodies of the ghost that are visibly elsewhere in the scene, or are not in it.
std::unique_ptr<PhysicsOverlay> captureGhostOverlay(const DriftWatch& watch);

} // namespace orrery
