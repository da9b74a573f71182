#pragma once

#include "engine/io/model_import.h"

namespace orrery {

/// By its extension, in any letter case.
bool isCaptureFile(const QString& path);

/// Reads a capture as a model. It is read in this process, since its steps stay in the file.
Result<LoadedScene> importCapture(const QString& path, const ImportOptions& options = {});

/// Brings each capture of a scene that was kept in the folder `home` up to date with its file. One that cannot be read
/// is a warning, and stands still.
Scene withCaptures(const Scene& scene, const QString& home, const ImportOptions& options, Warnings& warnings);

} // namespace orrery
