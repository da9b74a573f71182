#include "app/cli/flags.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/io/json/json.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/why/trials.h"

namespace orrery::cli {
namespace {

struct WhyOptions {
    std::string path;
    std::optional<double> time;
    bool onlyTraces = false;
};

void addFlags(CLI::App& command, CommonOptions& common, WhyOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_option("PATH", options.path, "A body, a part of one, or a joint")->required();
    addOption(command, "--time", options.time, readTime, "T", "Seconds (the scene's duration)");
    command.add_flag("--trace-only", options.onlyTraces, "Do not run the world again to test the answer");
}

OrderedJson toJson(const Explanation::Link& link) {
    const auto pathOf = [](const Problem::Place& place) {
        return place.name.empty() ? OrderedJson() : OrderedJson(place.name);
    };
    return {{"kind", nameOf(link.kind)},
            {"time", jsonNumber(link.time)},
            {"until", jsonNumber(link.until)},
            {"from", pathOf(link.from)},
            {"to", pathOf(link.to)},
            {"joint", pathOf(link.joint)},
            {"line", link.line > 0 ? OrderedJson(link.line) : OrderedJson()},
            {"point", {jsonNumber(link.point.x), jsonNumber(link.point.y), jsonNumber(link.point.z)}},
            {"impulse", link.impulse > 0 ? jsonNumber(link.impulse) : OrderedJson()},
            {"text", link.text}};
}

void printAnswerAsJson(const Playback& playback, const Explanation& explanation, std::span<const Trial> trials) {
    OrderedJson chain = OrderedJson::array();
    for (std::size_t index = 1; index < explanation.links.size(); ++index)
        chain.push_back(toJson(explanation.links[index]));
    OrderedJson runs = OrderedJson::array();
    for (const Trial& trial : trials)
        runs.push_back({{"kind", nameOf(trial.kind)},
                        {"outcome", nameOf(trial.outcome)},
                        {"distance", jsonNumber(trial.distance)},
                        {"text", trial.title + ", " + trial.text}});
    const auto flag = [](std::optional<bool> known) { return known ? OrderedJson(*known) : OrderedJson(); };
    printLine("{}",
              compactText({{"path", explanation.body.name},
                           {"world", playback.nameOf(playback.findWorld(explanation.world))},
                           {"time", jsonNumber(explanation.time)},
                           {"state", explanation.state},
                           {"cause", explanation.links.empty() ? OrderedJson() : toJson(explanation.links.front())},
                           {"chain", std::move(chain)},
                           {"confirmed", flag(isConfirmed(trials))},
                           {"robust", flag(isRobust(trials))},
                           {"trials", std::move(runs)}}));
}

void printChain(const Explanation& explanation) {
    printLine("{}", explanation.state);
    for (const Explanation::Link& link : explanation.links)
        printLine("  {}: {}", periodOf(link), link.text);
}

void printTrials(std::span<const Trial> trials) {
    for (const Trial& trial : trials) {
        if (const std::string_view verdict = verdictBefore(trial, trials); !verdict.empty())
            printLine("{}", verdict);
        printLine("  {}, {}", trial.title, trial.text);
    }
}

Status run(Stage& stage, const CommonOptions& common, const WhyOptions& options) {
    const auto playback = stage.lock().playback();
    const auto path = parsePath(playback->scene(), options.path);
    ORRERY_TRY(path);
    const std::size_t occurrence = playback->occurrences().find(*path);
    const double time = options.time.value_or(playback->scene().settings().get(attr::duration));
    stage.request(time);
    const auto explanation = explainMotion(*playback, occurrence, time, ProgressLine().progress());
    ORRERY_TRY(explanation);
    if (!common.json) {
        printChain(*explanation);
        ORRERY_TRY(flushOutput());
    }
    const auto trials =
        options.onlyTraces ? std::vector<Trial>() : runTrials(*playback, *explanation, ProgressLine().progress());
    ORRERY_TRY(trials);
    if (common.json)
        printAnswerAsJson(*playback, *explanation, *trials);
    else if (trials->empty() && !options.onlyTraces && !explanation->links.empty())
        printLine("Not tested: {}", whyCapturesHaveNoTrials);
    else
        printTrials(*trials);
    return {};
}

} // namespace

Subcommand whySubcommand() {
    return {.name = "why",
            .summary = "Trace a body's motion back to its first cause, and test that",
            .examples = {"orrery why level.orrery /Crate --time 3.5"},
            .declare = declaration<WhyOptions>(addFlags, run)};
}

} // namespace orrery::cli
