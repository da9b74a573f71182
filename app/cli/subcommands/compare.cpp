#include "app/cli/drift_report.h"
#include "app/cli/flags.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/capture/capture_files.h"
#include "engine/capture/compare/ghost.h"

#include <QFileInfo>

namespace orrery::cli {
namespace {

struct CompareOptions {
    std::string other;
    DriftOptions drift;
};

void addFlags(CLI::App& command, CommonOptions& common, CompareOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_option("OTHER", options.other, "A capture or a scene (the ghost of FILE)");
    addOption(command, "--tolerance", options.drift.tolerance, readDistance, "D",
              "Metres that do not count (0 between two captures, and else 0.01)");
    addOption(command, "--until", options.drift.until, readTime, "T", "Seconds of FILE (as far as both go)");
}

/// Read with the unit and the axis of the first file's capture.
Result<ComparedRun> runOfCapture(const Playback& own, const CommonOptions& common, const CompareOptions& options) {
    const std::size_t holder = ghostHolderOf(own);
    ModelSource source = holder == noIndex ? ModelSource() : ghostSourceOf(*own.occurrences()[holder].node);
    if (!options.other.empty())
        source.file = QString::fromStdString(options.other);
    else if (source.file.isEmpty())
        return fail("{} has no ghost, so name a capture to compare it with", common.file);
    else
        ORRERY_TRY(FileAccess(allowedFolders(common))
                       .admit(source.file, QFileInfo(QString::fromStdString(common.file)).path()));
    Warnings warnings;
    const auto ghost = readGhost(source, ProgressLine().progress(), warnings);
    ORRERY_TRY(ghost);
    std::ranges::for_each(warnings, warn);
    return ComparedRun::of(*ghost,
                           options.other.empty() ? QFileInfo(source.file).fileName().toStdString() : options.other);
}

Status run(Stage& stage, const CommonOptions& common, const CompareOptions& options) {
    const ComparedRun own = ComparedRun::of(stage.lock().playback(), common.file);
    std::optional<Stage> otherStage;
    if (!options.other.empty() && !isCaptureFile(QString::fromStdString(options.other)))
        ORRERY_TRY(
            load(otherStage.emplace(simulationOptions(common)), {.file = options.other, .allowed = common.allowed}));
    const Result<ComparedRun> other = otherStage ? ComparedRun::of(otherStage->lock().playback(), options.other)
                                                 : runOfCapture(*own.playback, common, options);
    ORRERY_TRY(other);
    const auto drift = measureOnStages(own, stage, *other, otherStage ? &*otherStage : nullptr, options.drift);
    ORRERY_TRY(drift);
    if (common.json)
        printLine("{}", compactText(driftJson(*drift)));
    else
        printDrift(*drift);
    ORRERY_TRY(flushOutput());
    if (drift->stop)
        return fail(*drift->stop);
    return drift->first ? fail("{} and {} differ", own.name, other->name) : Status();
}

} // namespace

Subcommand compareSubcommand() {
    return {.name = "compare",
            .summary = "Find where two captures, or a fork and its capture, first differ",
            .examples = {"orrery compare monday.mcap tuesday.mcap", "orrery compare what-if.orrery"},
            .declare = declaration<CompareOptions>(addFlags, run)};
}

} // namespace orrery::cli
