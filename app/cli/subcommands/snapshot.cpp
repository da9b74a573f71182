#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/io/files/files.h"
#include "engine/snapshot/snapshot_json.h"

namespace orrery::cli {
namespace {

struct SnapshotOptions {
    double time = 0;
    bool isStatic = false;
    std::optional<std::string> output;
};

void addFlags(CLI::App& command, CommonOptions& common, SnapshotOptions& options) {
    addFileAndCommonFlags(command, common);
    addOption(command, "--time", options.time, readTime, "T", "Seconds (0)");
    command.add_flag("--static", options.isStatic, "As authored, without motion or deformation");
    addOption(command, "-o,--output", options.output, anyText, "OUT", "A file (standard output)");
}

Status run(Stage& stage, const CommonOptions& /*common*/, const SnapshotOptions& options) {
    const auto snapshot =
        options.isStatic
            ? SceneSnapshot::of(stage.lock().scene(), options.time)
            : momentAt(stage, options.time).map([](const auto& moment) { return SceneSnapshot::of(*moment); });
    ORRERY_TRY(snapshot);
    const auto content = [&](const FileSink& sink) { return writeJson(*snapshot, sink); };
    if (options.output)
        return streamFileAtomically(QString::fromStdString(*options.output), content);
    return content([](std::string_view piece) {
        piece.ends_with('\n') ? printLine("{}", piece.substr(0, piece.size() - 1)) : print("{}", piece);
        return Status();
    });
}

} // namespace

Subcommand snapshotSubcommand() {
    return {.name = "snapshot",
            .summary = "Write one moment as JSON for an outside solver",
            .examples = {"orrery snapshot level.orrery --time 1 -o moment.json"},
            .declare = declaration<SnapshotOptions>(addFlags, run)};
}

} // namespace orrery::cli
