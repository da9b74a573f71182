#include "app/cli/reference.h"

#include <fmt/format.h>

#include <algorithm>

namespace orrery::cli {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text)
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : letter == '\n' ? "\n\\&" : std::string(1, letter);
    return escaped;
}

std::string sectionOn(const CommandHelp& command) {
    std::string text = command.name.empty() ? ".SH OPTIONS\n"
                                            : fmt::format(".SS orrery {}\n{}.\n", command.name, roff(command.summary));
    for (const ParameterHelp& parameter : command.parameters)
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(fmt::to_string(fmt::join(parameter.names, ", "))),
                            roff(parameter.form), roff(parameter.help));
    return text + fmt::format(".PP\n.EX\n{}\n.EE\n", roff(indented(command.examples)));
}

const ParameterHelp* flagNamed(const CommandHelp& command, const std::string& name) {
    const auto found = std::ranges::find_if(command.parameters, [&](const ParameterHelp& parameter) {
        return parameter.isFlag() && std::ranges::count(parameter.names, name) > 0;
    });
    return found == command.parameters.end() ? nullptr : &*found;
}

/// The choices of the parameter that the word after these is a value of.
std::vector<std::string> choicesAfter(const CommandHelp& command, std::span<const std::string> words) {
    std::size_t position = 0;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const ParameterHelp* flag = flagNamed(command, words[index]);
        if (!flag)
            ++position;
        else if (!flag->form.empty() && ++index == words.size())
            return flag->choices;
    }
    for (const ParameterHelp& parameter : command.parameters)
        if (!parameter.isFlag() && position-- == 0)
            return parameter.choices;
    return {};
}

} // namespace

std::string indented(std::span<const std::string> lines) {
    return fmt::format("  {}", fmt::join(lines, "\n  "));
}

std::string manualPage(std::span<const CommandHelp> commands, std::string_view version) {
    std::string page = fmt::format(R"(.TH ORRERY 1 "" "Orrery {}" "User Commands"
.SH NAME
orrery \- a scene editor in which physics scrubs like keyframes
.SH SYNOPSIS
\fBorrery\fR [\fIFILE\fR]
.br
\fBorrery\fR \fISUBCOMMAND\fR \fIFILE\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
Without a subcommand, Orrery opens its window.
The subcommands need no display, and take a scene or any model that can be imported.
Units are metres, kilograms, seconds and degrees, with Y up.
Defaults stand in brackets.
{}.SH SUBCOMMANDS
)",
                                   version, sectionOn(commands.front()));
    for (const CommandHelp& command : commands.subspan(1))
        page += sectionOn(command);
    return page + R"(.SH EXIT STATUS
0 for success, 1 for bad input or a failed script, and 2 for a wrong call.
.SH SEE ALSO
The manual in \fIshare/doc/orrery\fR and the examples in \fIshare/orrery\fR, below the prefix of the installation.
)";
}

std::vector<std::string> completions(std::span<const CommandHelp> commands, std::span<const std::string> arguments) {
    if (arguments.empty())
        return {};
    auto before = arguments.first(arguments.size() - 1);
    const auto named =
        before.empty() ? commands.end() : std::ranges::find(commands, before.front(), &CommandHelp::name);
    const CommandHelp& command = named == commands.end() ? commands.front() : *named;
    std::vector<std::string> words;
    if (arguments.back().starts_with('-')) {
        for (const ParameterHelp& parameter : command.parameters)
            words.insert(words.end(), parameter.names.begin(), parameter.names.end());
    } else if (before.empty()) {
        for (const CommandHelp& subcommand : commands.subspan(1))
            words.push_back(subcommand.name);
    } else {
        words = choicesAfter(command, before.subspan(named == commands.end() ? 0 : 1));
    }
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(arguments.back()); });
    return words;
}

} // namespace orrery::cli
