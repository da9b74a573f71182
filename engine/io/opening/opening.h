#pragma once

#include "engine/io/model_source.h"
#include "engine/io/scene_files.h"

/// Both are slow, and their errors name the file.
namespace orrery {

/// Reads a scene file with the captures that it names, or any other file as a capture or a model.
Result<LoadedScene> openScene(const QString& path, const ImportOptions& options = {});
/// A model or a capture, to import it again.
Result<LoadedScene> readSource(const ModelSource& source, FileAccess& access, const Progress& progress = {});

} // namespace orrery
