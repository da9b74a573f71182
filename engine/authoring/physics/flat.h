#pragma once

#include "engine/authoring/edited.h"

/// Which bodies are 2D.
namespace orrery {

class SceneBuilder;

Node newPhysicsRoot2d();

/// Whether the bodies at or below these nodes, down to any physics root, are all 2D. Nothing if there are none.
std::optional<bool> areBodiesFlat(const Scene& scene, std::span<const NodeId> nodes);
/// Whether a new body under `parent` should be 2D: like the nearest root or body there, else like the default worlds'.
bool wantsFlatBodies(const Scene& scene, const Path& parent);

/// Makes 2D those of the nodes that the draft gives a body where bodies are 2D.
void flattenNewBodies(SceneBuilder& draft, const Scene& scene, std::span<const NodeId> nodes);
/// Of every body at or below the nodes.
Result<Scene> setDimensions(const Scene& scene, std::span<const NodeId> nodes, int dimensions);

} // namespace orrery
