#include "app/cli/flags.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/io/json/json.h"
#include "engine/recording/verification.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::cli {
namespace {

struct VerifyOptions {
    std::optional<double> until;
    bool steps = false;
};

void addFlags(CLI::App& command, CommonOptions& common, VerifyOptions& options) {
    addFileAndCommonFlags(command, common);
    addUntilFlag(command, options.until);
    command.add_flag("--steps", options.steps, "List the hash of every step, to compare with another machine's");
}

struct Finding {
    const Playback& playback;
    std::size_t index = 0;
    Verification verdict;

    const PlayedWorld& world() const { return playback.worlds[index]; }
    std::string bodyOf(const Divergence& divergence) const {
        return divergence.body == noIndex ? "" : playback.pathOf(world().bodies[divergence.body]);
    }
};

OrderedJson toJson(const Finding& finding, const std::optional<Divergence>& divergence) {
    if (!divergence)
        return {};
    return {{"step", divergence->step},
            {"time", jsonNumber(finding.world().def->timeOf(divergence->step))},
            {"path", divergence->body == noIndex ? OrderedJson() : OrderedJson(finding.bodyOf(*divergence))}};
}

OrderedJson toJson(const Finding& finding, bool withSteps) {
    const auto& [hashes, repeated, resumed, resumedFrom, stop] = finding.verdict;
    OrderedJson json{{"world", finding.playback.nameOf(finding.index)},
                     {"backend", finding.world().def->backend.name},
                     {"steps", std::max<std::size_t>(hashes.size(), 1) - 1},
                     {"hash", hashes.empty() ? OrderedJson() : OrderedJson(hashes.back().hex())},
                     {"repeat_differs", toJson(finding, repeated)},
                     {"resumed_from", resumedFrom ? OrderedJson(*resumedFrom) : OrderedJson()},
                     {"resume_differs", toJson(finding, resumed)},
                     {"stopped", stop ? OrderedJson(*stop) : OrderedJson()}};
    for (std::size_t step = 0; withSteps && step < hashes.size(); ++step)
        json["hashes"].push_back(hashes[step].hex());
    return json;
}

void printFinding(const Finding& finding, bool withSteps) {
    const auto& [hashes, repeated, resumed, resumedFrom, stop] = finding.verdict;
    const auto outcome = [&](const std::optional<Divergence>& divergence) -> std::string {
        if (!divergence)
            return "the same";
        return fmt::format("differs from step {} ({} s){}", divergence->step,
                           formatNumber(finding.world().def->timeOf(divergence->step)),
                           divergence->body == noIndex ? ", where it stopped"
                                                       : ", first at " + finding.bodyOf(*divergence));
    };
    printLine("{}: {} on {}, hash {}", finding.playback.nameOf(finding.index),
              formatCount(std::max<std::size_t>(hashes.size(), 1) - 1, "step", "steps"),
              finding.world().def->backend.name, hashes.empty() ? "none" : hashes.back().hex());
    printLine("  run again: {}", outcome(repeated));
    if (resumedFrom)
        printLine("  resumed at step {}: {}", *resumedFrom, outcome(resumed));
    else
        printLine("  not resumed: the run ends before its first checkpoint");
    if (stop)
        printLine("  stopped: {}", *stop);
    for (std::size_t step = 0; withSteps && step < hashes.size(); ++step)
        printLine("  {:>6} {}", step, hashes[step].hex());
}

Status run(Stage& stage, const CommonOptions& common, const VerifyOptions& options) {
    const auto playback = stage.lock().playback();
    const double until = options.until.value_or(playback->scene().settings().get(attr::duration));
    OrderedJson worlds = OrderedJson::array();
    std::vector<std::string> failures;
    bool hasCaptures = false;
    for (std::size_t index = 0; index < playback->worlds.size(); ++index) {
        if (playback->worlds[index].bodies.empty())
            continue;
        if (playback->worlds[index].def->isCaptured()) {
            warn(
                fmt::format("world {} is captured, so it cannot be run again; fork it first", playback->nameOf(index)));
            hasCaptures = true;
            continue;
        }
        auto verdict = verify(playback->worlds[index].def, until, ProgressLine().progress());
        ORRERY_TRY(verdict);
        const Finding finding{*playback, index, *std::move(verdict)};
        worlds.push_back(toJson(finding, options.steps && common.json));
        if (!common.json)
            printFinding(finding, options.steps);
        if (finding.verdict.repeated || finding.verdict.resumed || finding.verdict.stop)
            failures.push_back(fmt::format("world {} {}", playback->nameOf(index),
                                           finding.verdict.stop ? "stopped" : "does not repeat"));
    }
    if (hasCaptures && worlds.empty())
        return fail("there is no simulated world to verify");
    if (common.json)
        printLine("{}", compactText({{"time", jsonNumber(until)}, {"worlds", worlds}}));
    else if (worlds.empty())
        printLine("The scene has no bodies to simulate.");
    ORRERY_TRY(flushOutput());
    return failures.empty() ? Status() : fail("{}", fmt::join(failures, "; "));
}

} // namespace

Subcommand verifySubcommand() {
    return {.name = "verify",
            .summary = "Run every world twice and once resumed, and compare the bits",
            .examples = {"orrery verify level.orrery --set /:physics_backend=builtin"},
            .declare = declaration<VerifyOptions>(addFlags, run)};
}

} // namespace orrery::cli
