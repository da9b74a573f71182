#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// Gives each node that has no script a small one to start from.
Result<Scene> addScripts(const Scene& scene, std::span<const NodeId> nodes);
/// With their files and parameters.
Result<Scene> removeScripts(const Scene& scene, std::span<const NodeId> nodes);

} // namespace orrery
