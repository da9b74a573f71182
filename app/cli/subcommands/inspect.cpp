#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/core/text.h"
#include "engine/inspection/inspection_json.h"
#include "engine/scene/hierarchy/paths.h"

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

void printReportAsJson(const Inspection& report) {
    printLine("{}", compactText(toJson(report)));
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

void printReport(const Inspection& report) {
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
    const auto printAt = [&](Time time) {
        return inspectionOf(Moment::of(playback, time), *path, &contactReader).map(print);
    };
    if (options.times.empty())
        return printAt(std::nullopt);
    stage.request(options.times.back());
    for (const double time : options.times) {
        simulateUntil(stage, time);
        ORRERY_TRY(checkWorldsOf(*playback, occurrence, time));
        ORRERY_TRY(printAt(time));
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
