#include "app/cli/convert.h"

#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"
#include "app/cli/terminal.h"

namespace orrery::cli {

Result<Export> plannedExport(const std::string& path, std::optional<double> time, const CommonOptions& common,
                             const AxisFlags& axes) {
    const ModelAxes usual;
    auto file =
        Export::to(QString::fromStdString(path), time, {axes.unit.value_or(usual.unit), axes.up.value_or(usual.up)});
    ORRERY_TRY(file);
    ORRERY_TRY(file->check());
    if (file->takesAxes() && common.axes.isGiven() && !axes.isGiven())
        warn(fmt::format("--unit and --up describe {}; {} is in {}, unless --out-unit and --out-up say otherwise",
                         common.file, path, usual.description()));
    return file;
}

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
        warn(warning);
    return {};
}

Status run(Stage& stage, const CommonOptions& common, const ConvertOptions& options) {
    return plannedExport(options.output, options.time, common, options.outputAxes).and_then([&](const Export& file) {
        return exportStage(stage, file);
    });
}

} // namespace orrery::cli
