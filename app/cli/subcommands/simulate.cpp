#include "app/cli/flags.h"
#include "app/cli/query_output.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/analysis/csv.h"
#include "engine/analysis/events.h"
#include "engine/analysis/path_names.h"
#include "engine/analysis/script_log.h"
#include "engine/core/text.h"
#include "engine/io/files/file_stream.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::cli {
namespace {

struct SimulateOptions {
    std::optional<double> until;
    bool events = false;
    bool queries = false;
    std::optional<std::string> csv;
    bool joints = false;
};

void addFlags(CLI::App& command, CommonOptions& common, SimulateOptions& options) {
    addFileAndCommonFlags(command, common);
    addUntilFlag(command, options.until);
    command.add_flag("--events", options.events, "List contact, trigger and joint events too");
    command.add_flag("--queries", options.queries, "List the queries of scripts and of a captured program too");
    CLI::Option* csv =
        addOption(command, "--csv", options.csv, anyText, "OUT", "Write every body's state at each frame");
    command.add_flag("--joints", options.joints, "With --csv, write every joint's state instead")->needs(csv);
}

struct Outcome {
    std::string world;
    std::string backend;
    std::size_t bodies = 0;
    std::size_t steps = 0;
    Result<std::string> hash; // Or why it has stopped.
};

std::vector<Outcome> outcomesAt(const std::shared_ptr<const Playback>& playback, double until) {
    const Moment moment = Moment::of(playback, until);
    std::vector<Outcome> outcomes;
    for (std::size_t index = 0; index < playback->worlds.size(); ++index) {
        const PlayedWorld& world = playback->worlds[index];
        if (world.bodies.empty() && !stopsBefore(world, until))
            continue;
        const std::int64_t steps = world.def->firstStepFrom(std::min(until, world.recordedUntil()));
        Outcome& outcome =
            outcomes.emplace_back(Outcome{playback->nameOf(index), world.def->backend.name, world.bodies.size(),
                                          static_cast<std::size_t>(steps), moment.hashOf(index).hex()});
        if (const auto failure = playback->failureOf(index); failure && stopsBefore(world, until))
            outcome.hash = fail(*failure);
    }
    return outcomes;
}

/// A batch at a time, as there can be millions.
template <class Scan, class Visit>
void forEachFound(Scan scan, const Visit& visit) {
    for (auto progress = ScanProgress::OutOfTime; progress == ScanProgress::OutOfTime;) {
        progress = scan.advance(TimeLimit::after({}));
        std::ranges::for_each(scan.take(), visit);
    }
}

/// Warns where a log is full.
void forEachPrinted(const std::shared_ptr<const Playback>& playback, double until,
                    const std::function<void(const LogRow&)>& visit) {
    forEachFound(LogScan(playback, until, {logKindsOf({LogRow::Kind::Print})}), [&](const LogRow& row) {
        if (row.kind == LogRow::Kind::Print)
            visit(row);
        else if (row.kind == LogRow::Kind::Full)
            warn(fmt::format("the log of world {} is full after {} s, and leaves out {}", playback->nameOf(row.world),
                             formatNumber(row.time),
                             formatCount(unloggedCount(playback->worlds[row.world], until), "entry", "entries")));
    });
}

/// In scene space.
void forEachQuery(const std::shared_ptr<const Playback>& playback, double until,
                  const std::function<void(const LogRow&, const LoggedQuery&, const Vec3& end)>& visit) {
    forEachFound(
        LogScan(playback, until, {logKindsOf({LogRow::Kind::Hit, LogRow::Kind::Miss})}), [&](const LogRow& row) {
            if (!row.isQuery())
                return;
            const std::size_t root = playback->worlds[row.world].root;
            const LoggedQuery logged = queryOf(*playback, row, playback->timeline->placementAt(root, row.time).pose);
            const Course course = courseOf(logged.query).value_or(Course{{logged.query.origin}});
            visit(row, logged, course.line.at(course.length));
        });
}

void printQueriesAsJson(const std::shared_ptr<const Playback>& playback, double until) {
    std::string_view separator;
    print(R"(, "queries": [)");
    forEachQuery(playback, until, [&](const LogRow& row, const LoggedQuery& logged, const Vec3& end) {
        OrderedJson json{{"time", jsonNumber(row.time)},         {"tag", row.text()},
                         {"path", playback->pathOf(row.node)},   {"line", row.line},
                         {"world", playback->nameOf(row.world)}, {"kind", traitsOf(logged.query.kind).name},
                         {"from", toJson(logged.query.origin)},  {"to", toJson(end)}};
        json.update(answerAsJson(*playback, logged.query, logged.result));
        print("{}{}", std::exchange(separator, ", "), compactText(json));
    });
    print("]");
}

void printQueries(const std::shared_ptr<const Playback>& playback, double until) {
    forEachQuery(playback, until, [&](const LogRow& row, const LoggedQuery& logged, const Vec3& end) {
        printLine("{:8.4f} s  {}{} from {} to {}", row.time, row.text().empty() ? "" : fmt::format("{}: ", row.text()),
                  traitsOf(logged.query.kind).name, formatVector(logged.query.origin, 3), formatVector(end, 3));
        printAnswer(*playback, logged.query, logged.result, "            ");
    });
}

void printOutcomesAsJson(const std::shared_ptr<const Playback>& playback, double until,
                         std::span<const Outcome> outcomes, const SimulateOptions& options) {
    OrderedJson worlds = OrderedJson::array();
    for (const auto& [world, backend, bodies, steps, hash] : outcomes) {
        worlds.push_back({{"world", world},
                          {"backend", backend},
                          {"bodies", bodies},
                          {"steps", steps},
                          {"hash", hash ? OrderedJson(*hash) : OrderedJson()}});
        if (!hash)
            worlds.back()["error"] = hash.error().message;
    }
    print(R"({{"time": {}, "worlds": {})", compactText(jsonNumber(until)), compactText(worlds));
    PathNames names(playback->occurrences());
    std::string_view separator;
    print(R"(, "printed": [)");
    forEachPrinted(playback, until, [&](const LogRow& row) {
        const OrderedJson json{{"time", jsonNumber(row.time)},
                               {"path", names.of(row.node)},
                               {"line", row.line},
                               {"world", playback->nameOf(row.world)},
                               {"text", row.text()}};
        print("{}{}", std::exchange(separator, ", "), compactText(json));
    });
    print("]");
    if (options.queries)
        printQueriesAsJson(playback, until);
    if (options.events) {
        separator = {};
        print(R"(, "events": [)");
        forEachFound(EventScan(playback, until), [&](const SceneEvent& event) {
            const OrderedJson json{
                {"time", jsonNumber(event.time)},
                {"type", nameOf(event.type)},
                {"a", names.of(event.a)},
                {"b", names.of(event.b)},
                {"world", playback->nameOf(event.world)},
                {"point", toJson(event.point)},
                {"strength", event.strengthUnit().empty() ? OrderedJson() : jsonNumber(event.strength)},
                {"torque", event.type == EventType::JointBreak ? jsonNumber(event.torque) : OrderedJson()}};
            print("{}{}", std::exchange(separator, ", "), compactText(json));
        });
        print("]");
    }
    printLine("}}");
}

void printOutcomes(const std::shared_ptr<const Playback>& playback, double until, std::span<const Outcome> outcomes,
                   const SimulateOptions& options) {
    for (const auto& [world, backend, bodies, steps, hash] : outcomes)
        printLine("{}: {}, {} on {}, {}", world, formatCount(bodies, "body", "bodies"),
                  formatCount(steps, "step", "steps"), backend, hash ? "hash " + *hash : "stopped");
    if (outcomes.empty())
        printLine("The scene has no bodies.");
    PathNames names(playback->occurrences());
    forEachPrinted(playback, until, [&](const LogRow& row) {
        print("{:8.4f} s  {}{}: ", row.time, names.of(row.node), row.line > 0 ? fmt::format(":{}", row.line) : "");
        printLines(row.text());
    });
    if (options.queries)
        printQueries(playback, until);
    if (!options.events)
        return;
    forEachFound(EventScan(playback, until), [&](const SceneEvent& event) {
        const std::string strength = event.strengthText([](double number) { return formatNumber(number, 3); });
        printLine("{:8.4f} s  {:<13}  {} and {} at {}{}", event.time, nameOf(event.type), names.of(event.a),
                  names.of(event.b), formatVector(event.point, 3), strength.empty() ? "" : ", " + strength);
    });
}

Status run(Stage& stage, const CommonOptions& common, const SimulateOptions& options) {
    const auto playback = stage.lock().playback();
    const double until = options.until.value_or(playback->scene().settings().get(attr::duration));
    if (options.csv) {
        // The file is opened first, so that a bad name does not cost a whole simulation.
        ORRERY_TRY(streamFileAtomically(QString::fromStdString(*options.csv), [&](const CsvSink& sink) {
            simulateUntil(stage, until);
            return (options.joints ? writeJointsCsv : writeBodiesCsv)(playback, until, sink);
        }));
    }
    simulateUntil(stage, until);
    const std::vector<Outcome> outcomes = outcomesAt(playback, until);
    (common.json ? printOutcomesAsJson : printOutcomes)(playback, until, outcomes, options);

    std::vector<std::string> stops;
    for (const Outcome& outcome : outcomes)
        if (!outcome.hash)
            stops.push_back(outcome.hash.error().message);
    ORRERY_TRY(flushOutput());
    return stops.empty() ? Status() : fail("{}", fmt::join(stops, "; "));
}

} // namespace

Subcommand simulateSubcommand() {
    return {.name = "simulate",
            .summary = "Run every world and print a hash of each",
            .examples = {"orrery simulate level.orrery --events --csv states.csv",
                         "orrery simulate arm.orrery --csv torques.csv --joints",
                         "orrery simulate level.orrery --set /Moon/Ball:body.mass=5"},
            .declare = declaration<SimulateOptions>(addFlags, run)};
}

} // namespace orrery::cli
