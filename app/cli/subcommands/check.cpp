#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/analysis/problems.h"
#include "engine/core/text.h"
#include "engine/io/json/json.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::cli {
namespace {

struct CheckOptions {
    std::optional<double> until;
};

void addFlags(CLI::App& command, CommonOptions& common, CheckOptions& options) {
    addFileAndCommonFlags(command, common);
    addUntilFlag(command, options.until);
}

OrderedJson textOrNull(const std::string& text) {
    return text.empty() ? OrderedJson() : OrderedJson(text);
}

OrderedJson figuresOf(const Problem& problem) {
    OrderedJson figures = OrderedJson::object();
    for (const auto& [name, value] : problem.figures)
        figures[std::string(name)] = jsonNumber(value);
    return figures;
}

void printProblemsAsJson(const ProblemList& list, double until) {
    OrderedJson problems = OrderedJson::array();
    for (const Problem& problem : list.listed)
        problems.push_back({{"kind", infoOf(problem.kind).name},
                            {"path", textOrNull(problem.node.name)},
                            {"other", textOrNull(problem.other.name)},
                            {"world", textOrNull(problem.world)},
                            {"time", problem.time ? jsonNumber(*problem.time) : OrderedJson()},
                            {"worst_time", problem.worstTime ? jsonNumber(*problem.worstTime) : OrderedJson()},
                            {"figures", figuresOf(problem)},
                            {"cause", problem.cause},
                            {"remedy", problem.remedy}});
    OrderedJson unlisted = OrderedJson::object();
    for (std::size_t kind = 0; kind < problemKinds.size(); ++kind)
        if (list.unlisted[kind] > 0)
            unlisted[std::string(problemKinds[kind].name)] = list.unlisted[kind];
    printLine("{}", compactText({{"time", jsonNumber(until)},
                                 {"count", list.total()},
                                 {"problems", std::move(problems)},
                                 {"unlisted", std::move(unlisted)}}));
}

void printProblems(const ProblemList& list, double until) {
    for (const Problem& problem : list.listed) {
        printLine("{}{}: {}", infoOf(problem.kind).name,
                  problem.time ? " at " + formatNumber(*problem.time) + " s" : "", problem.cause);
        printLine("  remedy: {}", problem.remedy);
    }
    for (std::size_t kind = 0; kind < problemKinds.size(); ++kind)
        if (list.unlisted[kind] > 0)
            printLine("{}: and {} more", problemKinds[kind].name, list.unlisted[kind]);
    if (list.listed.empty())
        printLine("No problems in {} s.", formatNumber(until));
}

Status run(Stage& stage, const CommonOptions& common, const CheckOptions& options) {
    const auto playback = stage.lock().playback();
    const double until = options.until.value_or(playback->scene().settings().get(attr::duration));
    simulateUntil(stage, until);
    const ProblemList list = findProblems(playback, until);
    (common.json ? printProblemsAsJson : printProblems)(list, until);
    if (list.listed.empty())
        return {};
    ORRERY_TRY(flushOutput());
    return fail("found {}", formatCount(list.total(), "problem", "problems"));
}

} // namespace

Subcommand checkSubcommand() {
    return {.name = "check",
            .summary = "Run every world and list its problems",
            .examples = {"orrery check level.orrery --until 30"},
            .declare = declaration<CheckOptions>(addFlags, run)};
}

} // namespace orrery::cli
