#include "app/cli/exporting.h"

#include "app/cli/flags.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"
#include "app/cli/terminal.h"
#include "engine/io/scene_files.h"

namespace orrery::cli {

void addOutputAxesFlags(CLI::App& command, AxisFlags& axes) {
    const std::string subject = fmt::format("Of an {} that is written", momentFormatNames("or"));
    addOption(command, "--out-unit", axes.unit, readUnit, "UNIT", subject + " (m)");
    addOption(command, "--out-up", axes.up, readUpAxis, "AXIS", subject + " (y)");
}

void passAxesOn(CommonOptions& common, AxisFlags& output) {
    if (!common.file.empty() && !isSceneFile(QString::fromStdString(common.file)))
        return;
    if (!output.unit)
        std::swap(output.unit, common.axes.unit);
    if (!output.up)
        std::swap(output.up, common.axes.up);
}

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

} // namespace orrery::cli
