#pragma once

#include "engine/io/scene_format.h"

#include <QFileInfo>

namespace orrery {

/// Only for the importer's own process: a damaged file can crash it.
Result<LoadedScene> convertWithAssimp(const QFileInfo& file);

} // namespace orrery
