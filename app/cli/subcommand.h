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

struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    Declaration declare;
    bool drawsText = false; // It then needs a QGuiApplication.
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
