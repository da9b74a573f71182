#include "app/cli/commands.h"
#include "engine/io/files.h"
#include "engine/snapshot/snapshot_json.h"

namespace orrery::cli {

Status run(Stage& stage, const CommonOptions& /*common*/, const SnapshotOptions& options) {
    const auto snapshot =
        options.isStatic
            ? SceneSnapshot::of(stage.lock().scene(), options.time)
            : momentAt(stage, options.time).map([](const auto& moment) { return SceneSnapshot::of(*moment); });
    ORRERY_TRY(snapshot);
    const std::string text = compactText(toJson(*snapshot)) + '\n';
    if (options.output)
        return writeFileAtomically(QString::fromStdString(*options.output), text);
    fmt::print("{}", text);
    return {};
}

} // namespace orrery::cli
