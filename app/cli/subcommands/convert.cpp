#include "app/cli/exporting.h"
#include "app/cli/flags.h"
#include "app/cli/subcommands.h"

namespace orrery::cli {
namespace {

struct ConvertOptions {
    std::string output;
    std::optional<double> time;
    AxisFlags outputAxes;
    bool hasPhysics = false;
};

void addFlags(CLI::App& command, CommonOptions& common, ConvertOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_option("OUT", options.output, fmt::format("An {} file", exportSuffixes()))->required();
    addOption(command, "--time", options.time, readTime, "T",
              fmt::format("Seconds, for {} (0)", momentFormatNames("and")));
    command.add_flag("--physics", options.hasPhysics, "For glTF: bodies, colliders and joints, and no baked motion");
    addOutputAxesFlags(command, options.outputAxes);
    command.callback([&] { passAxesOn(common, options.outputAxes); });
}

Status run(Stage& stage, const CommonOptions& common, const ConvertOptions& options) {
    return plannedExport(options.output, options.time, common, options.outputAxes)
        .and_then([&](const Export& file) { return options.hasPhysics ? file.withPhysics() : file; })
        .and_then([&](const Export& file) { return exportStage(stage, file); });
}

} // namespace

Subcommand convertSubcommand() {
    return {.name = "convert",
            .summary = "Save as a scene file, or export as a model",
            .examples = {"orrery convert robot.fbx robot.orrery", "orrery convert level.orrery baked.glb",
                         "orrery convert level.orrery level.glb --physics"},
            .declare = declaration<ConvertOptions>(addFlags, run)};
}

} // namespace orrery::cli
