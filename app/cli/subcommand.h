#pragma once

#include "app/cli/common_options.h"
#include "engine/stage/stage.h"

#include <functional>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace orrery::cli {

/// What a call does once its file is open.
using Work = std::function<Status(Stage&, const CommonOptions&)>;
/// Adds flags to the parser, and gives the work that will see their values.
using Declaration = std::function<Work(CLI::App&, CommonOptions&)>;

/// What a call does that opens no file. It gets the words after `--` as they were typed, and gives the exit status.
using Errand = std::function<Result<int>(const std::vector<std::string>& words)>;

struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    Declaration declare;
    bool drawsText = false;                         // It then needs a QGuiApplication.
    std::function<Errand(CLI::App&)> declareErrand; // In place of `declare`.
};

template <class Options>
Declaration declaration(void (*addFlags)(CLI::App&, CommonOptions&, Options&),
                        Status (*run)(Stage&, const CommonOptions&, const Options&)) {
    return [addFlags, run](CLI::App& command, CommonOptions& common) -> Work {
        const auto options = std::make_shared<Options>();
        addFlags(command, common, *options);
        return [run, options](Stage& stage, const CommonOptions& given) { return run(stage, given, *options); };
    };
}

} // namespace orrery::cli
