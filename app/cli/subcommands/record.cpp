#include "app/cli/flags.h"
#include "app/cli/recording/record_program.h"
#include "app/cli/subcommands.h"
#include "engine/core/text.h"

namespace orrery::cli {
namespace {

Result<std::string> readCaptureName(const std::string& text) {
    if (!asciiLowerCase(text).ends_with(".mcap"))
        return fail("a name that ends in .mcap");
    return text;
}

Result<double> readKeptSeconds(const std::string& text) {
    const auto seconds = parseNumber(text);
    if (!seconds || *seconds <= 0)
        return fail("a number of seconds above 0");
    return *seconds;
}

Errand declareRecord(CLI::App& command) {
    const auto options = std::make_shared<RecordOptions>();
    command.add_option("PROGRAM", options->command, "With its arguments, after --")->required();
    addOption(command, "-o,--output", options->output, readCaptureName, "OUT.mcap", "The capture to write")->required();
    command.add_flag("--no-contacts", options->omitsContacts, "Leave contacts out, for a smaller file");
    addOption(command, "--last", options->lastSeconds, readKeptSeconds, "SECONDS",
              "Keep only the last simulated seconds, and write them at the end or on SIGUSR1");
    return [options](const std::vector<std::string>& words) -> Result<int> {
        if (!words.empty() && options->command.size() > 1)
            return fail("put the program after -- with its arguments, and not before it");
        if (!words.empty())
            options->command = words;
        return recordProgram(*options);
    };
}

} // namespace

Subcommand recordSubcommand() {
    return {.name = "record",
            .summary = "Run a program that uses Bullet or Box2D, and record its physics",
            .examples = {"orrery record -o run.mcap -- ./game --level 3",
                         "orrery record -o crash.mcap --last 10 -- ./game"},
            .declareErrand = declareRecord};
}

} // namespace orrery::cli
