#pragma once

#include "engine/io/json.h"
#include "engine/snapshot/scene_snapshot.h"

namespace orrery {

/// The form that docs/snapshots.md describes.
OrderedJson toJson(const SceneSnapshot& snapshot);

} // namespace orrery
