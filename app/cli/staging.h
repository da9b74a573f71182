#pragma once

#include "app/cli/common_options.h"
#include "engine/io/files/file_access.h"
#include "engine/stage/stage.h"

/// How subcommands get a scene onto the stage, and simulate it.
namespace orrery::cli {

SimulationOptions simulationOptions(const CommonOptions& common);
/// Opens the file, if there is one, applies the overrides and trajectories, and prints any warnings. What it gives
/// keeps the files that were read from being replaced.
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

} // namespace orrery::cli
