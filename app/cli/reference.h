#pragma once

#include <span>
#include <string>
#include <vector>

/// What the program says about its own command line, besides `--help`.
namespace orrery::cli {

struct ParameterHelp {
    std::vector<std::string> names; // `-o` and `--output`, or `FILE`.
    std::string form;               // Of its value, such as `X,Y,Z`. Empty if it takes none.
    std::string help;
    std::vector<std::string> choices;

    bool isFlag() const { return names.front().starts_with('-'); }
};

struct CommandHelp {
    std::string name; // Empty for the program itself, which comes first.
    std::string summary;
    std::vector<std::string> examples;
    std::vector<ParameterHelp> parameters;
};

std::string indented(std::span<const std::string> lines);
/// In roff.
std::string manualPage(std::span<const CommandHelp> commands, std::string_view version);
/// What the last of the arguments could become. None where it is a file's name or free text.
std::vector<std::string> completions(std::span<const CommandHelp> commands, std::span<const std::string> arguments);

} // namespace orrery::cli
