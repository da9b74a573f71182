#pragma once

#include "engine/scene/scene.h"

#include <QString>

namespace orrery {

/// Where a node's `script.file` points, for a scene that is kept in `folder`. Empty if it has none.
QString scriptFileOf(const Node& node, const QString& folder);

/// Only a regular `.lua` file of moderate size, so that a scene cannot make Orrery copy just any file into it.
Result<std::string> readScriptFile(const QString& path);

/// With each `script.source` taken from its `script.file`. One whose file cannot be read stays, with a warning.
Scene followScriptFiles(const Scene& scene, const QString& folder, Warnings& warnings);

} // namespace orrery
