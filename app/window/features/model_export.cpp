#include "engine/io/export/model_export.h"

#include "app/window/window_parts.h"
#include "editor/files/document_files.h"
#include "engine/core/text.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

#include <QFileInfo>
#include <QMainWindow>

namespace orrery {
namespace {

constexpr auto topic = "model export";
/// What slicers expect of an STL. It is offered after the formats.
constexpr ModelAxes printersAxes{.unit = 0.001, .up = 2};

void startExport(Editor& editor, BackgroundJobs& jobs, const QString& path, const ModelAxes& axes) {
    Workspace& workspace = editor.workspace();
    const auto named = Export::to(path, std::nullopt, axes);
    if (!named)
        return editor.notices.post(topic, {Notice::Kind::Error, toSentence(named.error().message)});
    const Export file = named->at(workspace.playhead().time());
    if (const auto time = file.timeNeeded(workspace.scene()))
        workspace.stage().request(*time);

    const auto warnings = std::make_shared<Warnings>();
    BackgroundJob job =
        exportJob(topic, path, [file, playback = workspace.playback(), warnings](const Progress& progress) {
            return file.write(playback, progress).map([&](const Warnings& given) { *warnings = given; });
        });
    job.then = [&editor, warnings, doneText = job.doneText](const Status& /*status*/) {
        QStringList lines{doneText};
        for (const std::string& warning : *warnings)
            lines << toSentence(warning);
        if (!warnings->empty())
            editor.notices.post(topic, {Notice::Kind::Warning, lines.join('\n')});
    };
    jobs.start(std::move(job));
}

ExportPrompt promptFor(const DocumentFiles& files, double time) {
    const QString moment = " at " + toQt(formatNumber(time, 3)) + " s";
    ExportPrompt prompt{.title = "Export Model",
                        .baseName = QFileInfo(files.displayName()).completeBaseName(),
                        .folder = QFileInfo(files.path()).path()};
    for (const ExportFormat& format : exportFormats())
        prompt.kinds.push_back({toQt(format.name) + (format.isAnimated ? ", animated" : moment), toQt(format.suffix)});
    prompt.kinds.push_back({"STL for printing, in " + toQt(printersAxes.description()) + "," + moment, "stl"});
    return prompt;
}

} // namespace

void addModelExport(WindowParts& parts) {
    Editor& editor = parts.editor;
    BackgroundJobs& jobs = parts.jobs;
    const auto ask = [&editor, &jobs, &files = parts.files, &window = parts.window] {
        Playhead& playhead = editor.workspace().playhead();
        playhead.setPlaying(false);
        askWhereToExport(
            window, promptFor(files, playhead.time()), [&editor, &jobs](const QString& path, std::size_t kind) {
                startExport(editor, jobs, path, kind < exportFormats().size() ? ModelAxes() : printersAxes);
            });
    };
    parts.addAfter("Import Model",
                   {.text = "Export &Model…",
                    .keys = "Ctrl+E",
                    .icon = "export",
                    .tip = "glTF with the simulation baked, or " + toQt(momentFormatNames("or")) + " at the playhead",
                    .isEnabled = [&jobs] { return !jobs.isRunning(topic); }},
                   ask);
}

} // namespace orrery
