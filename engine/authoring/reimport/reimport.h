#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// Brings the imported model at `top` up to date with `fresh`, a new import of it. What the file changed is updated,
/// what the user changed, added or deleted stays so, and nodes keep their IDs. Where both changed one value the user's
/// stays, and so does a node that left the file but carries the user's work; each of those is a warning.
Result<Scene> reimport(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings);

} // namespace orrery
