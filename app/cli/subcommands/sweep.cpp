#include "app/cli/flags.h"
#include "app/cli/progress_line.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "engine/sweep/goal_seek.h"

#include <unistd.h>

#include <charconv>

namespace orrery::cli {
namespace {

struct SweepOptions {
    SweepRequest request;
    std::optional<double> time;
    std::optional<std::size_t> random;
    std::uint64_t seed = RandomTrials().seed;
    std::optional<double> goal;
    std::optional<double> tolerance;
    Shard shard;
};

Result<std::uint64_t> readWholeNumber(const std::string& text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, number); read.ec != std::errc() || read.ptr != end)
        return fail("a whole number of at least 0");
    return number;
}

Result<std::size_t> readTrialCount(const std::string& text) {
    if (const auto count = readWholeNumber(text); count && *count >= 1 && *count <= mostTrials)
        return *count;
    return fail("a number of trials from 1 to the limit of {}", mostTrials);
}

Result<Shard> readShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    const auto number = readTrialCount(text.substr(0, slash));
    const auto count = readTrialCount(text.substr(slash + 1));
    if (slash == std::string::npos || !number || !count || *number > *count)
        return fail("I/N with 1 <= I <= N <= {}", mostTrials);
    return Shard{*number, *count};
}

Result<double> readTarget(const std::string& text) {
    const auto number = parseNumber(text);
    return number ? Result<double>(*number) : fail("a finite number");
}

void addFlags(CLI::App& command, CommonOptions& common, SweepOptions& options) {
    addFileAndCommonFlags(command, common);
    const auto vary = [&options](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const auto variation = Variation::parse(text);
            if (!variation)
                throw CLI::ValidationError("--vary", fmt::format("\"{}\": {}", text, variation.error().message));
            options.request.variations.push_back(*variation);
        }
    };
    command.add_option_function<std::vector<std::string>>("--vary", vary, "Or FROM:TO, or a list A,B,C; repeatable")
        ->type_name("PATH:ATTRIBUTE=FROM:TO:STEP")
        ->allow_extra_args(false)
        ->required();
    command.add_option("--measure", options.request.measures, "A field of inspect, or lua:EXPRESSION; repeatable")
        ->type_name("PATH:FIELD")
        ->allow_extra_args(false)
        ->required();
    addOption(command, "--time", options.time, readTime, "T", "When to measure, in seconds (the scene's duration)");
    CLI::Option* random = addOption(command, "--random", options.random, readTrialCount, "N",
                                    "So many trials at random (the whole grid)");
    addOption(command, "--seed", options.seed, readWholeNumber, "S", "Of those (1)")->needs(random);
    CLI::Option* shard =
        addOption(command, "--shard", options.shard, readShard, "I/N", "Run every Nth trial from the Ith (1/1)");
    CLI::Option* goal = addOption(command, "--goal", options.goal, readTarget, "TARGET",
                                  "Find the value at which the first measure is this");
    goal->excludes(random)->excludes(shard);
    addOption(command, "--tolerance", options.tolerance, readDistance, "D", "Of the goal (0.01% of it)")->needs(goal);
}

OrderedJson rowOf(const Sweep& sweep, const SweepTrial& trial) {
    OrderedJson row{{"trial", trial.index + 1}};
    for (std::size_t index = 0; index < trial.values.size(); ++index)
        row["values"][sweep.variables()[index].name()] = trial.values[index];
    for (std::size_t index = 0; index < trial.results.size(); ++index)
        row["results"][sweep.measures()[index].name] = trial.results[index];
    if (trial.error)
        row["error"] = *trial.error;
    if (!trial.warnings.empty())
        row["warnings"] = trial.warnings;
    return row;
}

/// Its columns are as wide as their headings, since rows are printed before the rest are known.
class TrialTable {
public:
    explicit TrialTable(const Sweep& sweep) {
        std::ranges::transform(sweep.variables(), std::back_inserter(headings_), &Variable::name);
        std::ranges::transform(sweep.measures(), std::back_inserter(headings_), &Measure::name);
    }

    void print(const SweepTrial& trial) {
        std::vector<std::string> cells;
        for (const Json& value : trial.values)
            cells.push_back(value.is_string() ? value.get<std::string>() : compactText(OrderedJson(value)));
        std::ranges::transform(trial.results, std::back_inserter(cells), briefText);
        if (widths_.empty()) {
            for (std::size_t column = 0; column < cells.size(); ++column)
                widths_.push_back(std::max(headings_[column].size(), cells[column].find(',') < cells[column].size()
                                                                         ? widthOfAVector
                                                                         : widthOfANumber));
            printCells("trial", headings_, {});
        }
        printCells(std::to_string(trial.index + 1), cells,
                   trial.error.value_or(fmt::to_string(fmt::join(trial.warnings, "; "))));
    }

private:
    static constexpr std::size_t widthOfANumber = 12;
    static constexpr std::size_t widthOfAVector = 32;

    void printCells(const std::string& first, const std::vector<std::string>& cells, const std::string& last) const {
        std::string line = fmt::format("{:<7}", first);
        for (std::size_t column = 0; column < cells.size(); ++column)
            line += fmt::format("{:<{}}  ", cells[column], widths_[column]);
        line += last;
        printLine("{}", line.substr(0, line.find_last_not_of(' ') + 1));
    }

    std::vector<std::string> headings_;
    std::vector<std::size_t> widths_;
};

Status printTrials(const Sweep& sweep, const CommonOptions& common, const Shard& shard) {
    ProgressLine line;
    const bool sharesTerminal = isatty(STDOUT_FILENO) != 0;
    TrialTable table(sweep);
    std::size_t count = 0;
    std::size_t failures = 0;
    std::string firstFailure;
    const auto printTrial = [&](const SweepTrial& trial) {
        if (sharesTerminal)
            line.clear();
        common.json ? printLine("{}", compactText(rowOf(sweep, trial))) : table.print(trial);
        ++count;
        if (trial.error && ++failures == 1)
            firstFailure = fmt::format("trial {}: {}", trial.index + 1, *trial.error);
        return flushOutput();
    };
    ORRERY_TRY(runSweep(sweep, simulationOptions(common), shard, printTrial, line.progress()));
    if (failures > 0)
        return fail("{} of {} failed, the first being {}", failures, formatCount(count, "trial", "trials"),
                    firstFailure);
    return {};
}

Status printGoal(const Sweep& sweep, const CommonOptions& common) {
    const auto outcome = seekGoal(
        sweep, simulationOptions(common), [](const SweepTrial&) { return Status(); }, ProgressLine().progress());
    ORRERY_TRY(outcome);
    if (common.json) {
        OrderedJson row = rowOf(sweep, outcome->nearest);
        row["reached"] = !outcome->shortfall;
        row["trials"] = outcome->trials;
        printLine("{}", compactText(row));
    } else {
        TrialTable(sweep).print(outcome->nearest);
    }
    ORRERY_TRY(flushOutput());
    return outcome->shortfall ? fail("{}", *outcome->shortfall) : Status();
}

Status run(Stage& stage, const CommonOptions& common, const SweepOptions& options) {
    const auto playback = stage.lock().playback();
    SweepRequest request = options.request;
    request.time = options.time.value_or(playback->scene().settings().get(attr::duration));
    if (options.random)
        request.random = {*options.random, options.seed};
    if (options.goal)
        request.goal = {*options.goal, options.tolerance};
    const auto sweep = Sweep::of(*playback, request);
    ORRERY_TRY(sweep);
    std::ranges::for_each(sweep->warnings(), warn);
    return options.goal ? printGoal(*sweep, common) : printTrials(*sweep, common, options.shard);
}

} // namespace

Subcommand sweepSubcommand() {
    return {.name = "sweep",
            .summary = "Run a scene with many values, and measure each trial",
            .examples =
                {"orrery sweep level.orrery --vary /Crate:collider.friction=0.2:0.8:0.1 --measure "
                 "/Crate:position --time 3",
                 "orrery sweep level.orrery --vary material/Ice:friction=0:0.3 --random 1000 --measure "
                 "/Crate:position.x --json",
                 "orrery sweep level.orrery --vary /Ball:body.velocity.x=1:20 --measure /Ball:position.x --goal 12"},
            .declare = declaration<SweepOptions>(addFlags, run)};
}

} // namespace orrery::cli
