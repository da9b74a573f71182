#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/analysis/scan.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/playback/contact_reader.h"
#include "engine/playback/joint_reading.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/path_names.h"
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

struct NamedContact : BodyContact {
    std::string otherPath;
};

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
    std::optional<std::vector<NamedContact>> contacts;
    std::optional<JointReading> joint;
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

std::vector<NamedContact> named(const Playback& playback, std::span<const BodyContact> contacts) {
    PathNames names(playback.occurrences());
    std::vector<NamedContact> all;
    for (const BodyContact& contact : contacts)
        all.push_back({contact, std::string(names.of(contact.other))});
    return all;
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
        if (std::ranges::any_of(world.bodies, isRelated) || std::ranges::count(world.joints, occurrence) > 0 ||
            std::ranges::any_of(alteredBy(playback, time, {&attr::position, &attr::rotation}), isScripted))
            return fail(*failure);
    }
    return {};
}

Result<Report> read(const StageLock& lock, const Path& path, Time time, ContactReader& contactReader) {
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
                  .extent = visibleExtent(moment.tableau, occurrence),
                  .joint = jointReadingOf(moment, occurrence)};
    readBody(moment, occurrence, report);
    if (const auto contacts = contactReader.at(moment))
        report.contacts = named(*moment.playback, *contacts);
    return report;
}

OrderedJson numberOrNull(std::optional<double> number) {
    return number ? jsonNumber(*number) : OrderedJson();
}

OrderedJson contactsAsJson(std::span<const NamedContact> contacts) {
    OrderedJson list = OrderedJson::array();
    for (const NamedContact& contact : contacts)
        list.push_back({{"other", contact.otherPath},
                        {"point", toJson(contact.point)},
                        {"normal", toJson(contact.normal)},
                        {"depth", jsonNumber(contact.depth)},
                        {"force", jsonNumber(contact.force)}});
    return list;
}

OrderedJson jointAsJson(const JointReading& joint) {
    const auto motionOf = [&](std::size_t freedom) {
        return OrderedJson{{"coordinate", numberOrNull(joint.coordinate(freedom))},
                           {"speed", numberOrNull(joint.speed(freedom))},
                           {"effort", jsonNumber(joint.effort(freedom))}};
    };
    OrderedJson axes = OrderedJson::object();
    for (std::size_t freedom = 0; freedom < joint.freedoms.size(); ++freedom)
        axes[std::string(joint.freedoms[freedom].name)] = motionOf(freedom);
    OrderedJson json = motionOf(0);
    json["force"] = toJson(Vec3(joint.state.force));
    json["torque"] = toJson(Vec3(joint.state.torque));
    json["error"] = numberOrNull(joint.error());
    json["holds"] = joint.state.holds;
    json["axes"] = std::move(axes);
    return json;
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
    OrderedJson json{
        {"path", report.path},
        {"node", report.node ? OrderedJson(numberOf(*report.node)) : OrderedJson()},
        {"time", numberOrNull(report.time)},
        {"world", report.world},
        {"attributes", std::move(attributes)},
        {"sources", std::move(sources)},
        {"exists", report.exists},
        {"position", toJson(report.pose.position)},
        {"rotation", toJson(report.pose.rotation)},
        {"velocity", toJson(report.velocity)},
        {"sleeping", report.sleeping},
        {"grounded", report.grounded ? OrderedJson(*report.grounded) : OrderedJson()},
        {"mass", numberOrNull(report.mass)},
        {"contact_force", numberOrNull(report.contactForce)},
        {"triangles", report.extent.triangles},
        {"bounds",
         bounds.isEmpty() ? OrderedJson() : OrderedJson{{"min", toJson(bounds.min)}, {"max", toJson(bounds.max)}}},
        {"contacts", report.contacts ? contactsAsJson(*report.contacts) : OrderedJson()},
    };
    const OrderedJson ofJoint = jointAsJson(report.joint.value_or(JointReading()));
    for (const auto& [name, value] : ofJoint.items())
        json[name] = report.joint ? value : OrderedJson();
    printLine("{}", compactText(json));
}

void printField(std::string_view name, const std::string& value, std::string_view remark = {}) {
    if (remark.empty())
        printLine("  {:<23}{}", name, value);
    else
        printLine("  {:<23}{:<32} {}", name, value, remark);
}

void printContacts(std::span<const NamedContact> contacts) {
    constexpr std::size_t mostListed = 20;
    printLine("Contacts");
    for (const NamedContact& contact : contacts.first(std::min(contacts.size(), mostListed)))
        printLine("  {} N from {} at {} along {}, {} m deep", formatNumber(contact.force), contact.otherPath,
                  formatVector(contact.point, 3), formatVector(contact.normal, 3), formatNumber(contact.depth, 5));
    if (contacts.size() > mostListed)
        printLine("  and {} more", contacts.size() - mostListed);
}

void printJoint(const JointReading& joint) {
    const JointState& state = joint.state;
    printLine("The joint {}", state.holds ? "holds" : "does not hold");
    if (!state.holds)
        return;
    const auto amount = [](double number, std::string_view unit) {
        return fmt::format("{} {}", formatNumber(number), unit);
    };
    for (const Freedom& freedom : joint.freedoms) {
        const std::string prefix = joint.freedoms.size() > 1 ? fmt::format("{} ", freedom.name) : "";
        printField(freedom.name, amount(freedom.coordinateIn(state), freedom.unit()));
        printField(prefix + "speed", amount(freedom.speedIn(state), freedom.speedUnit()));
        printField(prefix + "effort", amount(freedom.effortIn(state), freedom.effortUnit()));
    }
    printField("force", formatVector(state.force) + " N");
    printField("torque", formatVector(state.torque) + " N·m");
    printField("error", formatNumber(state.error, 6) + " m");
}

void printReport(const Report& report) {
    printLine("{} {}, in world {}{}{}", report.path,
              report.time ? "at " + formatNumber(*report.time, 6) + " s" : "as authored", report.world,
              report.exists ? "" : " (does not exist then)", report.sleeping ? " (asleep)" : "");
    for (const auto& [attribute, value, source] : report.attributes)
        if (const std::string text = attribute->formatWithUnit(value); !text.empty())
            printField(attribute->name, text, source == Source::Default ? "" : nameOf(source));
    printLine("In scene space");
    if (report.node) {
        printField("position", formatVector(report.pose.position) + " m");
        printField("rotation", formatVector(eulerFromQuat(report.pose.rotation)) + " °");
        printField("velocity", formatVector(report.velocity) + " m/s");
    }
    if (report.grounded)
        printField("grounded", *report.grounded ? "true" : "false");
    if (report.mass)
        printField("mass", formatNumber(*report.mass, 6) + " kg");
    if (report.contactForce)
        printField("contact force", formatNumber(*report.contactForce) + " N");
    printField("triangles", std::to_string(report.extent.triangles));
    if (const Bounds& bounds = report.extent.bounds; !bounds.isEmpty())
        printField("bounds", fmt::format("{} to {} m", formatVector(bounds.min), formatVector(bounds.max)));
    if (report.contacts && !report.contacts->empty())
        printContacts(*report.contacts);
    if (report.joint)
        printJoint(*report.joint);
}

Status run(Stage& stage, const CommonOptions& common, const InspectOptions& options) {
    const auto path = parsePath(stage.lock().scene(), options.path);
    ORRERY_TRY(path);
    const auto print = common.json ? printReportAsJson : printReport;
    const auto playback = stage.lock().playback();
    const std::size_t occurrence = playback->occurrences().find(*path);
    ContactReader contactReader(occurrence);
    if (options.times.empty())
        return read(stage.lock(), *path, std::nullopt, contactReader).map(print);
    stage.request(options.times.back());
    for (const double time : options.times) {
        simulateUntil(stage, time);
        ORRERY_TRY(checkWorldsOf(*playback, occurrence, time));
        ORRERY_TRY(read(stage.lock(), *path, time, contactReader).map(print));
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
