#pragma once

#include "app/cli/common_options.h"
#include "app/cli/subcommand.h"
#include "engine/io/export/model_export.h"

namespace orrery::cli {

void addOutputAxesFlags(CLI::App& command, AxisFlags& axes);
/// Without a model to read, `--unit` and `--up` can only be about the one that is written.
void passAxesOn(CommonOptions& common, AxisFlags& output);

/// Fails at once for a file that could not be written.
Result<Export> plannedExport(const std::string& path, std::optional<double> time, const CommonOptions& common,
                             const AxisFlags& axes);

/// Simulates as far as the file needs, shows progress, and prints any warnings.
Status exportStage(Stage& stage, const Export& file);

} // namespace orrery::cli
