#include "engine/capture/fork/fork.h"

#include "app/cli/drift_report.h"
#include "app/cli/flags.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/capture/compare/ghost.h"
#include "engine/core/text.h"
#include "engine/footage/footage.h"
#include "engine/io/files/file_stream.h"
#include "engine/io/scene_files.h"

#include <QFileInfo>

namespace orrery::cli {
namespace {

struct ForkOptions {
    double time = 0;
    std::string output;
    double until = 2;
};

void addFlags(CLI::App& command, CommonOptions& common, ForkOptions& options) {
    addFileAndCommonFlags(command, common);
    addOption(command, "--time", options.time, readTime, "T", "Seconds into the capture")->required();
    command.add_option("-o,--output", options.output, "The .orrery file to write")->type_name("OUT")->required();
    addOption(command, "--until", options.until, readTime, "T",
              "Seconds of the fork over which to measure its drift (2)");
}

/// Nothing if there is nothing to compare.
Result<std::optional<DriftReport>> driftOf(const Fork& fork, const Playback& capture, const CommonOptions& common,
                                           const ForkOptions& options) {
    Stage stage(simulationOptions(common));
    ORRERY_TRY(stage.publish(fork.scene));
    const auto playback = stage.lock().playback();
    std::ranges::for_each(playback->warnings, warn);
    const Node& holder = *playback->occurrences()[ghostHolderOf(*playback)].node;
    const auto footage = capture.scene().node(holder.id).footage;
    const ComparedRun own = ComparedRun::of(playback, options.output);
    if (!footage || options.until == 0 || footage->length() <= fork.time || own.bodies.empty())
        return std::nullopt;
    const auto ghost = playGhost(footage);
    ORRERY_TRY(ghost);
    const ComparedRun other = ComparedRun::of(*ghost, QFileInfo(ghostSourceOf(holder).file).fileName().toStdString());
    return measureOnStages(own, stage, other, nullptr, {options.until}).map([](const DriftReport& drift) {
        return std::optional(drift);
    });
}

Status run(Stage& stage, const CommonOptions& common, const ForkOptions& options) {
    const QString path = QString::fromStdString(options.output);
    if (!isSceneFile(path))
        return fail("cannot write {}: the name must end in .{}", options.output, sceneSuffix);
    ORRERY_TRY(checkWritable(path)); // Unlike a save, it must not replace the scene that it is made from.
    const auto capture = stage.lock().playback();
    const auto fork = forkOf(*capture, options.time, ProgressLine().progress());
    ORRERY_TRY(fork);
    ORRERY_TRY(saveScene(fork->scene, path));
    std::ranges::for_each(fork->omissions, warn);
    if (!common.json)
        printLine("Wrote {}, which starts at {} s of the capture", options.output, formatNumber(fork->time));
    ORRERY_TRY(flushOutput());

    const auto drift = driftOf(*fork, *capture, common, options);
    ORRERY_TRY(drift);
    if (common.json)
        printLine("{}", compactText({{"output", options.output},
                                     {"time", jsonNumber(fork->time)},
                                     {"omissions", fork->omissions},
                                     {"drift", *drift ? driftJson(**drift) : OrderedJson()}}));
    else if (*drift)
        printDrift(**drift);
    return {};
}

} // namespace

Subcommand forkSubcommand() {
    return {.name = "fork",
            .summary = "Make an editable scene of one moment of a capture",
            .examples = {"orrery fork run.mcap --time 12.5 -o what-if.orrery"},
            .declare = declaration<ForkOptions>(addFlags, run)};
}

} // namespace orrery::cli
