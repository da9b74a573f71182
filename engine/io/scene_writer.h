#pragma once

#include "engine/io/files/file_stream.h"
#include "engine/scene/scene.h"

#include <QString>

namespace orrery {

/// Saves the text of `writeScene` atomically, without holding it in memory. Refuses a file too large to open again.
Status writeSceneFile(const Scene& scene, const QString& path, const WriteOptions& options);

} // namespace orrery
