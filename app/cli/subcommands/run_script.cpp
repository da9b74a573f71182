#include "app/cli/exporting.h"
#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/io/files/files.h"
#include "engine/io/json/json.h"
#include "engine/io/scene_files.h"
#include "engine/script/authoring/session.h"

#include <QFileInfo>

namespace orrery::cli {
namespace {

struct RunOptions {
    std::string script;
    std::optional<std::string> output;
    std::vector<std::string> arguments;
    AxisFlags outputAxes;
};

void addFlags(CLI::App& command, CommonOptions& common, RunOptions& options) {
    command.add_option("SCRIPT", options.script, "A .lua file")->required();
    command.add_option("FILE", common.file, "A scene or a model to start from (none)");
    addOption(command, "-o,--output", options.output, anyText, "OUT",
              "Save or export the scene as the script leaves it");
    command.add_option("--arg", options.arguments, "A text for the script's `arg` list; repeatable")
        ->allow_extra_args(false);
    addOutputAxesFlags(command, options.outputAxes);
    addCommonFlags(command, common);
    command.callback([&] {
        if (options.output)
            passAxesOn(common, options.outputAxes);
    });
}

QStringList sourcePlaces(const CommonOptions& common) {
    const QString file = QString::fromStdString(common.file);
    return file.isEmpty() ? QStringList() : QStringList(isSceneFile(file) ? QFileInfo(file).path() : file);
}

Status run(Stage& stage, const CommonOptions& common, const RunOptions& options) {
    const QString file = QString::fromStdString(options.script);
    const auto source = readText(file);
    if (!source)
        return fail("cannot open {}: {}", options.script, source.error().message);

    const InputFile script(file);
    std::optional<Export> output;
    if (options.output)
        ORRERY_TRY(
            plannedExport(*options.output, std::nullopt, common, options.outputAxes).map([&](const Export& planned) {
                output = planned;
            }));
    else if (options.outputAxes.isGiven())
        return fail("--out-unit and --out-up need -o");

    const auto print = [&](const std::string& line) {
        printLines(common.json ? compactText({{"print", QString::fromStdString(line).toStdString()}}) : line);
    };
    Warnings warned = stage.lock().playback()->warnings; // When the file was opened.
    const auto warnOnce = [&](const std::string& warning) {
        if (std::ranges::find(warned, warning) == warned.end())
            warn(warned.emplace_back(warning));
    };
    ScriptSession session({.print = print, .warn = warnOnce}, simulationOptions(common));
    const ScriptSession::Outcome outcome =
        session.run({.source = source->toStdString(),
                     .chunk = QFileInfo(file).fileName().toStdString(),
                     .scene = common.file.empty() ? std::nullopt : std::optional(stage.lock().scene()),
                     .folder = QFileInfo(file).path().toStdString(),
                     .allowed = allowedFolders(common),
                     .sources = sourcePlaces(common),
                     .arguments = options.arguments});
    const std::vector<InputFile> inputs(outcome.inputs.begin(), outcome.inputs.end());
    ORRERY_TRY(flushOutput());
    if (const auto& failure = outcome.failure)
        return fail("{}", failure->describe());
    ORRERY_TRY(stage.publish(outcome.scene));
    std::ranges::for_each(stage.lock().playback()->warnings, warnOnce);
    return output ? exportStage(stage, *output) : Status();
}

} // namespace

Subcommand runSubcommand() {
    return {.name = "run",
            .summary = "Run a Lua script that builds, edits or tests a scene",
            .examples = {"orrery run build_tower.lua -o tower.orrery --arg 12"},
            .declare = declaration<RunOptions>(addFlags, run)};
}

} // namespace orrery::cli
