#pragma once

#include "app/cli/options.h"

namespace orrery::cli {

enum ExitStatus : std::uint8_t { Success = 0, BadInput = 1, WrongCall = 2 };

struct WindowOptions {
    std::string watchedScript;
};

struct Invocation {
    CommonOptions common;
    std::variant<WindowOptions, TreeOptions, InspectOptions, SimulateOptions, CheckOptions, VerifyOptions, QueryOptions,
                 RenderOptions, ConvertOptions, RunOptions, SnapshotOptions>
        command;
};

/// For a wrong call, `--help`, `--version`, `--manual-page` or `--complete`, it prints the answer and gives the exit
/// status instead.
tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv);

} // namespace orrery::cli
