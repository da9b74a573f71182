#include "app/cli/flags.h"

#include "engine/io/model_axes.h"

namespace orrery::cli {

void addReadingFlags(CLI::App& command, CommonOptions& common) {
    command.add_option("--set", common.overrides, "Change the scene for this call; repeatable")
        ->type_name("PATH:ATTRIBUTE=VALUE")
        ->allow_extra_args(false);
    CLI::Option* trajectory =
        command.add_option("--trajectory", common.trajectories, "Key servo targets from a CSV file; repeatable")
            ->type_name("FILE")
            ->allow_extra_args(false);
    addOption(command, "--angles", common.angles, readAngleUnit, "deg|rad", "Of a trajectory's columns without a unit")
        ->needs(trajectory);
    command.add_option("--allow", common.allowed, "Let FILE read files there too; repeatable")
        ->type_name("FOLDER")
        ->allow_extra_args(false)
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
}

void addCommonFlags(CLI::App& command, CommonOptions& common) {
    addReadingFlags(command, common);
    addOption(command, "--unit", common.axes.unit, readUnit, "UNIT",
              "Of a model: m, cm, mm, in, ft, km or metres (what the file says)");
    addOption(command, "--up", common.axes.up, readUpAxis, "AXIS", "Of a model: x, y or z (what the file says)");
    command.add_flag("--json", common.json, "Print one JSON object a line");
    command.add_option("--threads", common.threads, "Threads to simulate on (one per core)")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
}

void addFileAndCommonFlags(CLI::App& command, CommonOptions& common) {
    const auto isNamed = [](const std::string& file) { return file.empty() ? "the name is empty" : ""; };
    command.add_option("FILE", common.file, "A scene or a model")->required()->check(isNamed);
    addCommonFlags(command, common);
}

void addUntilFlag(CLI::App& command, std::optional<double>& until) {
    addOption(command, "--until", until, readTime, "T", "Seconds (the scene's duration)");
}

} // namespace orrery::cli
