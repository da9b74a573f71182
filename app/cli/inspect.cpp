#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/analysis/scan.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/stage/readings.h"
#include "engine/timeline/surfaces.h"
#include "engine/world/reshaping.h"

namespace orrery::cli {
namespace {

struct InspectOptions {
    std::string path = "/";
    std::vector<double> times; // None for the authored state.
};

void addFlags(CLI::App& command, CommonOptions& common, InspectOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_option("PATH", options.path, "Such as /Moon/Stack/Crate (/, the whole scene)");
    addOption(command, "--time", options.times, readTimes, "T|FROM:TO:STEP", "Seconds (as authored)");
}

struct Report {
    std::string path;
    std::optional<NodeId> node;
    Time time;
    std::string world;
    Readings attributes;
    bool exists = true;
    Pose pose;
    Vec3 velocity{0};
    bool sleeping = false;
    Extent extent;
    std::optional<double> mass; // These two are of a dynamic body.
    std::optional<double> contactForce;
    std::optional<bool> grounded; // Of a character.
};

void readBody(const Moment& moment, std::size_t occurrence, Report& report) {
    const Playback& playback = *moment.playback;
    if (!playback.bodyDefOf(occurrence))
        return;
    const auto def = defAt(playback.worlds[playback.worldOf(occurrence)], report.time.value_or(0));
    const BodyDef& body = def->bodies[playback.bodyOf[occurrence]];
    const BodyType type =
        def->typeAt(body, report.time ? static_cast<std::int64_t>(def->stepAt(*report.time)) : body.life.first);
    const BodyState* state = moment.stateOf(occurrence);
    if (type == BodyType::Dynamic)
        report.mass = body.massWith(*cook(recipeAt(*def, body, report.time)));
    if (state && type == BodyType::Dynamic)
        report.contactForce = state->contactForce;
    if (state && type == BodyType::Character)
        report.grounded = state->grounded;
}

/// A world that has stopped spoils only the reports on what it moves.
Status checkWorldsOf(const Playback& playback, std::size_t occurrence, double time) {
    const auto isRelated = [&](std::size_t body) {
        return occurrence == noIndex ||
               std::max(body, occurrence) < playback.occurrences()[std::min(body, occurrence)].end;
    };
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        const auto failure = playback.failureOf(index);
        if (!failure || !stopsBefore(world, time))
            continue;
        const auto isScripted = [&](std::size_t node) {
            return isRelated(node) && std::ranges::binary_search(world.members, node);
        };
        if (std::ranges::any_of(world.bodies, isRelated) ||
            std::ranges::any_of(alteredBy(playback, time, {&attr::position, &attr::rotation}), isScripted))
            return fail(*failure);
    }
    return {};
}

Result<Report> read(const StageLock& lock, const Path& path, Time time) {
    const Materialized frame(lock, time);
    auto attributes = attributesOf(lock, path);
    ORRERY_TRY(attributes);
    const Moment& moment = *lock.moment();
    const std::size_t occurrence = moment.playback->occurrences().find(path);
    const BodyState* state = moment.stateOf(occurrence);
    Report report{.path = formatPath(lock.scene(), path),
                  .node = nodeAt(path),
                  .time = time,
                  .world = moment.playback->nameOf(moment.playback->worldOf(occurrence)),
                  .attributes = *std::move(attributes),
                  .exists = path.empty() || moment.tableau.appearances[occurrence].exists,
                  .pose = moment.tableau.placementOf(occurrence).pose,
                  .velocity = moment.velocityOf(occurrence),
                  .sleeping = state && state->sleeping,
                  .extent = visibleExtent(moment.tableau, occurrence)};
    readBody(moment, occurrence, report);
    return report;
}

void printReportAsJson(const Report& report) {
    OrderedJson attributes = OrderedJson::object();
    OrderedJson sources = OrderedJson::object();
    for (const auto& [attribute, value, source] : report.attributes) {
        attributes[std::string(attribute->name)] = valueToJson(*attribute, value);
        if (source != Source::Default)
            sources[std::string(attribute->name)] = nameOf(source);
    }
    const Bounds& bounds = report.extent.bounds;
    const OrderedJson json{
        {"path", report.path},
        {"node", report.node ? OrderedJson(numberOf(*report.node)) : OrderedJson()},
        {"time", report.time ? jsonNumber(*report.time) : OrderedJson()},
        {"world", report.world},
        {"attributes", std::move(attributes)},
        {"sources", std::move(sources)},
        {"exists", report.exists},
        {"position", toJson(report.pose.position)},
        {"rotation", toJson(report.pose.rotation)},
        {"velocity", toJson(report.velocity)},
        {"sleeping", report.sleeping},
        {"grounded", report.grounded ? OrderedJson(*report.grounded) : OrderedJson()},
        {"mass", report.mass ? jsonNumber(*report.mass) : OrderedJson()},
        {"contact_force", report.contactForce ? jsonNumber(*report.contactForce) : OrderedJson()},
        {"triangles", report.extent.triangles},
        {"bounds",
         bounds.isEmpty() ? OrderedJson() : OrderedJson{{"min", toJson(bounds.min)}, {"max", toJson(bounds.max)}}},
    };
    printLine("{}", compactText(json));
}

void printReport(const Report& report) {
    const auto line = [](std::string_view name, const std::string& value, std::string_view remark = {}) {
        if (remark.empty())
            printLine("  {:<23}{}", name, value);
        else
            printLine("  {:<23}{:<32} {}", name, value, remark);
    };
    printLine("{} {}, in world {}{}{}", report.path,
              report.time ? "at " + formatNumber(*report.time, 6) + " s" : "as authored", report.world,
              report.exists ? "" : " (does not exist then)", report.sleeping ? " (asleep)" : "");
    for (const auto& [attribute, value, source] : report.attributes)
        if (const std::string text = attribute->formatWithUnit(value); !text.empty())
            line(attribute->name, text, source == Source::Default ? "" : nameOf(source));
    printLine("In scene space");
    if (report.node) {
        line("position", formatVector(report.pose.position) + " m");
        line("rotation", formatVector(eulerFromQuat(report.pose.rotation)) + " °");
        line("velocity", formatVector(report.velocity) + " m/s");
    }
    if (report.grounded)
        line("grounded", *report.grounded ? "true" : "false");
    if (report.mass)
        line("mass", formatNumber(*report.mass, 6) + " kg");
    if (report.contactForce)
        line("contact force", formatNumber(*report.contactForce) + " N");
    line("triangles", std::to_string(report.extent.triangles));
    if (const Bounds& bounds = report.extent.bounds; !bounds.isEmpty())
        line("bounds", fmt::format("{} to {} m", formatVector(bounds.min), formatVector(bounds.max)));
}

Status run(Stage& stage, const CommonOptions& common, const InspectOptions& options) {
    const auto path = parsePath(stage.lock().scene(), options.path);
    ORRERY_TRY(path);
    const auto print = common.json ? printReportAsJson : printReport;
    if (options.times.empty())
        return read(stage.lock(), *path, std::nullopt).map(print);
    stage.request(options.times.back());
    const auto playback = stage.lock().playback();
    const std::size_t occurrence = playback->occurrences().find(*path);
    for (const double time : options.times) {
        simulateUntil(stage, time);
        ORRERY_TRY(checkWorldsOf(*playback, occurrence, time));
        ORRERY_TRY(read(stage.lock(), *path, time).map(print));
    }
    return {};
}

} // namespace

Subcommand inspectSubcommand() {
    return {.name = "inspect",
            .summary = "Show a node's attributes and state",
            .examples = {"orrery inspect level.orrery /Moon/Ball --time 2.5",
                         "orrery inspect level.orrery /Moon/Ball --time 0:5:0.1 --json"},
            .declare = declaration<InspectOptions>(addFlags, run)};
}

} // namespace orrery::cli
