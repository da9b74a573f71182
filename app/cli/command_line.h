#pragma once

#include "app/cli/subcommand.h"

namespace orrery::cli {

enum ExitStatus : std::uint8_t { Success = 0, BadInput = 1, WrongCall = 2 };

struct Invocation {
    CommonOptions common;
    std::string watchedScript;  // Of the window.
    std::optional<double> time; // At which the window opens.
    std::vector<std::string> selected;
    Work work; // None for the window.
    bool drawsText = false;
    std::function<Result<int>()> errand; // In place of `work`.
};

/// For a wrong call, `--help`, `--version`, `--manual-page` or `--complete`, it prints the answer and gives the exit
/// status instead.
tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv);

} // namespace orrery::cli
