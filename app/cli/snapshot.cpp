#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "engine/io/files/files.h"
#include "engine/snapshot/snapshot_json.h"

namespace orrery::cli {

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

} // namespace orrery::cli
