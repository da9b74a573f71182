#pragma once

#include "engine/core/result.h"

#include <cstdio>

/// What the subcommands print comes from files that anyone may have made, so none of it may steer the terminal.
namespace orrery::cli {

/// With each control character but the tab written as in JSON, `\u001b`. JSON on one line therefore means the same.
std::string printable(std::string_view text);

/// Part of a line.
template <class... Args>
void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("{}", printable(fmt::format(format, std::forward<Args>(args)...)));
}

template <class... Args>
void printLine(fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("{}\n", printable(fmt::format(format, std::forward<Args>(args)...)));
}

/// For a text whose line breaks are meant.
void printLines(std::string_view text, std::FILE* stream = stdout);
void warn(std::string_view warning);

} // namespace orrery::cli
