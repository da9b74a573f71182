#include "app/cli/convert.h"

#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"

namespace orrery::cli {

Status exportStage(Stage& stage, const Export& file) {
    const auto playback = stage.lock().playback();
    if (const auto time = file.timeNeeded(playback->scene()))
        stage.request(*time);
    const Interruption interruption;
    ProgressLine line;
    const auto warnings = file.write(playback, {interruption.token(), line.progress().report});
    line.clear();
    ORRERY_TRY(warnings);
    for (const std::string& warning : *warnings)
        fmt::print(stderr, "orrery: warning: {}\n", warning);
    return {};
}

Status run(Stage& stage, const CommonOptions& /*common*/, const ConvertOptions& options) {
    return Export::to(QString::fromStdString(options.output), options.time).and_then([&](const Export& file) {
        return exportStage(stage, file);
    });
}

} // namespace orrery::cli
