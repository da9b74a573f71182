#pragma once

#include "app/cli/options.h"
#include "engine/io/files/file_access.h"
#include "engine/stage/stage.h"

namespace orrery::cli {

SimulationOptions simulationOptions(const CommonOptions& common);
/// Opens the file, if there is one, applies the overrides, and prints any warnings. What it gives keeps the
/// files that were read from being replaced.
Result<FileAccess> load(Stage& stage, const CommonOptions& common);
QStringList allowedFolders(const CommonOptions& common);
/// Fails if the output cannot be written. What goes to standard error next then comes after it.
Status flushOutput();
/// Until every world has reached the time or stopped, with progress on a terminal.
void simulateUntil(Stage& stage, double time);
/// Waits for the simulation, then reads the stage.
Result<std::shared_ptr<const Moment>> momentAt(Stage& stage, double time);
/// `noIndex` for no name.
Result<std::size_t> chosenWorld(const Playback& playback, const std::optional<std::string>& name);

Status run(Stage& stage, const CommonOptions& common, const TreeOptions& options);
Status run(Stage& stage, const CommonOptions& common, const InspectOptions& options);
Status run(Stage& stage, const CommonOptions& common, const SimulateOptions& options);
Status run(Stage& stage, const CommonOptions& common, const CheckOptions& options);
Status run(Stage& stage, const CommonOptions& common, const VerifyOptions& options);
Status run(Stage& stage, const CommonOptions& common, const QueryOptions& options);
Status run(Stage& stage, const CommonOptions& common, const RenderOptions& options);
Status run(Stage& stage, const CommonOptions& common, const ConvertOptions& options);
Status run(Stage& stage, const CommonOptions& common, const RunOptions& options);
Status run(Stage& stage, const CommonOptions& common, const SnapshotOptions& options);

} // namespace orrery::cli
