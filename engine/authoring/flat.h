#pragma once

#include "engine/authoring/edited.h"

/// Which bodies are 2D.
namespace orrery {

Node newPhysicsRoot2d();

/// Whether the bodies at or below these nodes, down to any physics root, are all 2D. Nothing if there are none.
std::optional<bool> areBodiesFlat(const Scene& scene, std::span<const NodeId> nodes);
/// Whether a new body under `parent` should be 2D: like the nearest root or body there, else like the default worlds'.
bool wantsFlatBodies(const Scene& scene, const Path& parent);

/// Of every body at or below the nodes.
Result<Scene> setDimensions(const Scene& scene, std::span<const NodeId> nodes, int dimensions);

} // namespace orrery
