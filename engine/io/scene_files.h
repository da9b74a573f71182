#pragma once

#include "engine/io/files/file_stamp.h"
#include "engine/io/model_import.h"

#include <QString>

namespace orrery {

inline constexpr auto sceneSuffix = "orrery";

/// By its extension, in any letter case.
bool isSceneFile(const QString& path);

/// With `replaces`, it fails if another version of the file is there.
Status saveScene(const Scene& scene, const QString& path, const std::optional<FileStamp>& replaces = std::nullopt);

} // namespace orrery
