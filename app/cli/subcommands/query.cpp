#include "engine/playback/queries/query.h"

#include "app/cli/flags.h"
#include "app/cli/query_output.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"

namespace orrery::cli {
namespace {

struct QueryOptions {
    Query query;
    double time = 0;
    std::optional<std::string> world;
};

/// Which kinds of query take a flag.
struct QueryFlag {
    std::string name;
    bool (*isTaken)(const QueryTraits&);
    bool isNeeded = true;
};

void checkQueryFlags(const CLI::App& command, const QueryTraits& kind) {
    using enum QueryTraits::Form;
    using enum QueryTraits::Motion;
    const std::array<QueryFlag, 7> flags{{
        {"--direction", [](const auto& each) { return each.motion == Direction; }},
        {"--max-distance", [](const auto& each) { return each.motion == Direction; }, false},
        {"--end", [](const auto& each) { return each.motion == Line; }},
        {"--radius", [](const auto& each) { return each.form == Sphere || each.form == Capsule; }},
        {"--half-height", [](const auto& each) { return each.form == Capsule; }},
        {"--half-extents", [](const auto& each) { return each.form == Box; }},
        {"--rotation", [](const auto& each) { return each.form == Box || each.form == Capsule; }, false},
    }};
    for (const QueryFlag& flag : flags)
        if (command.count(flag.name) > 0 && !flag.isTaken(kind))
            throw CLI::ValidationError(fmt::format("{} does not take {}", kind.name, flag.name));
    for (const QueryFlag& flag : flags)
        if (command.count(flag.name) == 0 && flag.isTaken(kind) && flag.isNeeded)
            throw CLI::ValidationError(fmt::format("{} needs {}", kind.name, flag.name));
}

void addFlags(CLI::App& command, CommonOptions& common, QueryOptions& options) {
    addFileAndCommonFlags(command, common);
    Query& query = options.query;
    addOption(command, "KIND", query.kind, readQueryKind, "", queryKindNames())->required();
    addOption(command, "--origin", query.origin, readVector, "X,Y,Z", "In scene space")->required();
    addOption(command, "--direction", query.direction, readVector, "X,Y,Z", "Of a cast; of any length");
    addOption(command, "--max-distance", query.maxDistance, readDistance, "D", "Metres (10000)");
    addOption(command, "--end", query.end, readVector, "X,Y,Z", "Of a linecast");
    addOption(command, "--radius", query.radius, readDistance, "R", "Of a sphere or a capsule");
    addOption(command, "--half-height", query.halfHeight, readDistance, "H", "Of a capsule's straight part");
    addOption(command, "--half-extents", query.halfExtents, readExtents, "X,Y,Z", "Of a box");
    addOption(command, "--rotation", query.rotation, readRotation, "X,Y,Z[,W]",
              "Of a capsule or a box: degrees, or a quaternion");
    addOption(command, "--mask", query.layers, readMask, "M", "A bit for each layer to hit (all)");
    addOption(command, "--time", options.time, readTime, "T", "Seconds (0)");
    addOption(command, "--world", options.world, anyText, "W", "A physics root's path, or default (every world)");
    command.callback([&command, &query] { checkQueryFlags(command, traitsOf(query.kind)); });
}

Status run(Stage& stage, const CommonOptions& common, const QueryOptions& options) {
    ORRERY_TRY(courseOf(options.query));
    const auto playback = stage.lock().playback();
    const auto world = chosenWorld(*playback, options.world);
    ORRERY_TRY(world);
    const auto moment = momentAt(stage, options.time);
    ORRERY_TRY(moment);
    const auto result = runQuery(**moment, options.query, *world);
    ORRERY_TRY(result);
    if (common.json)
        printLine("{}", compactText(answerAsJson(*playback, options.query, *result)));
    else
        printAnswer(*playback, options.query, *result);
    return {};
}

} // namespace

Subcommand querySubcommand() {
    return {.name = "query",
            .summary = "Cast or overlap at any time, and explain what was skipped",
            .examples = {"orrery query level.orrery raycast --origin 0,10,0 --direction 0,-1,0 --time 2",
                         "orrery query level.orrery check-sphere --origin 0,1,0 --radius 0.5"},
            .declare = declaration<QueryOptions>(addFlags, run)};
}

} // namespace orrery::cli
