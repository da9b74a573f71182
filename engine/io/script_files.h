#pragma once

#include "engine/io/files/file_access.h"
#include "engine/scene/scene.h"

#include <QString>

namespace orrery {

/// Only a regular `.lua` file of moderate size, so that a scene cannot make Orrery copy just any file into it.
Result<std::string> readScriptFile(const QString& path);
/// Likewise, for one that a scene in the folder `home` names.
Result<std::string> readScriptFile(const QString& path, FileAccess& access, const QString& home = {});

/// With each `script.source` taken from its `script.file`. One whose file cannot be read stays, with a warning.
/// The names are absolute, and `home` is the scene's folder.
Scene followScriptFiles(const Scene& scene, const QString& home, FileAccess& access, Warnings& warnings);

} // namespace orrery
