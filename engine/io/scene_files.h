#pragma once

#include "engine/io/model_import.h"

#include <QString>

#include <stop_token>

namespace orrery {

inline constexpr auto sceneSuffix = "orrery";

/// By its extension, in any letter case.
bool isSceneFile(const QString& path);

/// Reads a scene file, or imports any other file as a model. An error names the file.
Result<LoadedScene> openScene(const QString& path, const ImportOptions& options = {});
Result<LoadedScene> openScene(const QString& path, const std::stop_token& cancel);
Status saveScene(const Scene& scene, const QString& path);

} // namespace orrery
