#pragma once

#include "engine/io/files/file_stream.h"
#include "engine/io/json/json.h"
#include "engine/snapshot/scene_snapshot.h"

namespace orrery {

/// The line that docs/snapshots.md describes. It goes out in pieces, each of whole characters: every item has its whole
/// path, so a deep scene's is far larger than the scene.
Status writeJson(const SceneSnapshot& snapshot, const FileSink& sink);

} // namespace orrery
