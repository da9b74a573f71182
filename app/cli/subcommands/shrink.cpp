#include "engine/shrink/shrink.h"

#include "app/cli/flags.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/analysis/problems.h"
#include "engine/core/text.h"
#include "engine/io/files/files.h"
#include "engine/io/json/json.h"
#include "engine/io/scene_files.h"
#include "engine/playback/queries/quoting.h"
#include "engine/scene/attributes/settings.h"
#include "engine/shrink/case_files.h"
#include "engine/shrink/checks.h"
#include "engine/shrink/scene_size.h"

#include <QFileInfo>

namespace orrery::cli {
namespace {

struct ShrinkOptions {
    std::optional<std::string> script;
    std::optional<std::string> problem;
    std::string output;
    std::vector<std::string> arguments;
};

void addFlags(CLI::App& command, CommonOptions& common, ShrinkOptions& options) {
    addFileAndCommonFlags(command, common);
    CLI::Option* script =
        addOption(command, "--script", options.script, anyText, "TEST", "An authoring script that fails on FILE");
    addOption(command, "--problem", options.problem, anyText, "WHICH",
              "One that `check` lists: its number from 1, or the first with this kind or path")
        ->excludes(script);
    command.add_option("--arg", options.arguments, "A text for the script's `arg` list; repeatable")
        ->allow_extra_args(false)
        ->needs(script);
    command.add_option("-o,--output", options.output, "The small scene, an .orrery file")->type_name("OUT")->required();
    command.callback([&] {
        if (!options.script && !options.problem)
            throw CLI::RequiredError("--script or --problem");
    });
}

Result<Problem> chosenProblem(Stage& stage, const std::string& choice) {
    const auto playback = stage.lock().playback();
    const double duration = playback->scene().settings().get(attr::duration);
    simulateUntil(stage, duration);
    const std::vector<Problem> problems = findProblems(playback, duration).listed;
    for (std::size_t number = 0; const Problem& problem : problems)
        if (std::to_string(++number) == choice || infoOf(problem.kind).name == choice ||
            (!choice.empty() && (problem.node.name == choice || problem.other.name == choice)))
            return problem;
    return fail("no problem has the number, kind or path \"{}\"; `orrery check` lists {}", choice,
                formatCount(problems.size(), "problem", "problems"));
}

Result<shrinking::Check> checkOfTestFile(const CommonOptions& common, const ShrinkOptions& options,
                                         const std::string& name) {
    const QFileInfo test(QString::fromStdString(name));
    const auto source = readText(test.filePath());
    if (!source)
        return fail("cannot open {}: {}", name, source.error().message);
    const QFileInfo file(QString::fromStdString(common.file));
    return shrinking::checkOfScript({.source = source->toStdString(),
                                     .chunk = test.fileName().toStdString(),
                                     .folder = test.path().toStdString(),
                                     .allowed = allowedFolders(common),
                                     .sources = {isSceneFile(file.filePath()) ? file.path() : file.filePath()},
                                     .arguments = options.arguments});
}

OrderedJson sizeAsJson(const shrinking::SceneSize& size) {
    return {{"nodes", size.nodes},     {"bodies", size.bodies}, {"joints", size.joints},
            {"scripts", size.scripts}, {"keys", size.keys},     {"duration", jsonNumber(size.duration)}};
}

void printShrunk(const Scene& whole, const shrinking::Shrunk& shrunk, const std::string& test,
                 const CommonOptions& common, const ShrinkOptions& options) {
    const auto before = shrinking::SceneSize::of(whole);
    const auto after = shrinking::SceneSize::of(shrunk.scene);
    if (common.json) {
        const auto valid = [](const std::string& text) { return QString::fromStdString(text).toStdString(); };
        return printLine("{}", compactText({{"output", valid(options.output)},
                                            {"test", valid(test)},
                                            {"message", valid(shrunk.message)},
                                            {"finished", shrunk.isFinished},
                                            {"before", sizeAsJson(before)},
                                            {"after", sizeAsJson(after)}}));
    }
    printLine("{} from {} to {}.", shrunk.isFinished ? "Shrunk" : "Interrupted, and shrunk so far", before.text(),
              after.text());
    printLines("It still fails: " + shrunk.message);
    print("  orrery run {} {}", shellWord(test), shellWord(options.output));
    for (const std::string& argument : options.arguments)
        print(" --arg {}", shellWord(argument));
    printLine("");
}

Status run(Stage& stage, const CommonOptions& common, const ShrinkOptions& options) {
    const Scene whole = stage.lock().scene();
    ORRERY_TRY(shrinking::checkRunnable(whole, "shrunk"));
    const InputFile script(QString::fromStdString(options.script.value_or("")));
    const auto files = shrinking::CaseFiles::at(QString::fromStdString(options.output), !options.script);
    ORRERY_TRY(files);
    const auto problem = options.problem ? chosenProblem(stage, *options.problem) : Problem();
    ORRERY_TRY(problem);
    const auto check =
        options.script ? checkOfTestFile(common, options, *options.script) : shrinking::checkOfProblem(*problem);
    ORRERY_TRY(check);

    const Interruption interruption;
    ProgressLine line;
    const auto shrunk =
        shrinking::shrink(whole, *check, simulationOptions(common), {interruption.token(), line.progress().report});
    line.clear();
    ORRERY_TRY(shrunk);
    ORRERY_TRY(files->write(shrunk->scene, options.script ? "" : shrinking::scriptOfProblem(*problem, shrunk->scene)));
    if (shrunk->scene.roots().empty())
        warn("it fails in the same way with no nodes at all");
    printShrunk(whole, *shrunk, options.script.value_or(files->testPath().toStdString()), common, options);
    return flushOutput();
}

} // namespace

Subcommand shrinkSubcommand() {
    return {.name = "shrink",
            .summary = "Find the smallest scene that still fails a test, or still has a problem",
            .examples = {"orrery shrink level.orrery --script test.lua -o small.orrery",
                         "orrery shrink level.orrery --problem tunnelling -o small.orrery"},
            .declare = declaration<ShrinkOptions>(addFlags, run)};
}

} // namespace orrery::cli
