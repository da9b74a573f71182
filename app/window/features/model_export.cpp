#include "engine/io/export/model_export.h"

#include "app/window/main_window.h"
#include "app/window/window_parts.h"
#include "engine/core/text.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

#include <QFileInfo>

namespace orrery {
namespace {

constexpr auto topic = "model export";

void startExport(MainWindow& window, const QString& path) {
    Workspace& workspace = window.workspace();
    const auto named = Export::to(path);
    if (!named)
        return window.notices().post(topic, {Notice::Kind::Error, toSentence(named.error().message)});
    const Export file = named->at(workspace.playhead().time());
    if (const auto time = file.timeNeeded(workspace.scene()))
        workspace.stage().request(*time);

    const auto warnings = std::make_shared<Warnings>();
    BackgroundJob job =
        exportJob(topic, path, [file, playback = workspace.playback(), warnings](const Progress& progress) {
            return file.write(playback, progress).map([&](const Warnings& given) { *warnings = given; });
        });
    job.then = [&window, warnings, doneText = job.doneText](const Status& /*status*/) {
        QStringList lines{doneText};
        for (const std::string& warning : *warnings)
            lines << toSentence(warning);
        if (!warnings->empty())
            window.notices().post(topic, {Notice::Kind::Warning, lines.join('\n')});
    };
    window.jobs().start(std::move(job));
}

void askAndExport(MainWindow& window) {
    Playhead& playhead = window.workspace().playhead();
    playhead.setPlaying(false);
    const QString moment = " at " + toQt(formatNumber(playhead.time(), 3)) + " s";
    ExportPrompt prompt{.title = "Export Model",
                        .baseName = QFileInfo(window.files().displayName()).completeBaseName(),
                        .folder = QFileInfo(window.files().path()).path()};
    for (const ModelFormat& format : modelFormats())
        prompt.kinds.push_back({toQt(format.name) + (format.isAnimated ? ", animated" : moment), toQt(format.suffix)});
    askWhereToExport(window, prompt, [&window](const QString& path) { startExport(window, path); });
}

} // namespace

void addModelExport(WindowParts& parts) {
    auto& window = dynamic_cast<MainWindow&>(parts.window);
    parts.addAfter("Import Model",
                   {.text = "Export &Model…",
                    .keys = "Ctrl+E",
                    .icon = "export",
                    .tip = "glTF with the simulation baked, or OBJ, STL or PLY at the playhead",
                    .isEnabled = [&window] { return !window.jobs().isRunning(topic); }},
                   [&window] { askAndExport(window); });
}

} // namespace orrery
