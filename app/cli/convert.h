#pragma once

#include "app/cli/options.h"
#include "engine/io/export/model_export.h"
#include "engine/stage/stage.h"

namespace orrery::cli {

/// Fails at once for a file that could not be written.
Result<Export> plannedExport(const std::string& path, std::optional<double> time, const CommonOptions& common,
                             const AxisFlags& axes);

/// Simulates as far as the file needs, shows progress, and prints any warnings.
Status exportStage(Stage& stage, const Export& file);

} // namespace orrery::cli
