#include "viewer/model_export/feature.h"

#include "engine/core/text.h"
#include "engine/io/export/model_export.h"
#include "viewer/background_jobs.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

#include <QFileInfo>
#include <QMainWindow>

namespace orrery {
namespace {

constexpr auto topic = "model export";
/// What slicers expect of an STL.
constexpr ModelAxes printersAxes{.unit = 0.001, .up = 2};

/// A file type of the dialog.
struct ModelKind {
    FileKind file;
    ModelAxes axes;
    bool hasPhysics = false;
};

std::vector<ModelKind> modelKindsAt(double time) {
    const QString moment = " at " + toQt(formatNumber(time, 3)) + " s";
    std::vector<ModelKind> kinds;
    for (const ExportFormat& format : exportFormats()) {
        const QString suffix = toQt(format.suffix);
        kinds.push_back({{toQt(format.name) + (format.isAnimated ? ", animated" : moment), suffix}});
        if (format.writePhysics)
            kinds.push_back({.file = {toQt(format.name) + ", with physics", suffix}, .hasPhysics = true});
    }
    kinds.push_back({{"STL for printing, in " + toQt(printersAxes.description()) + "," + moment, "stl"}, printersAxes});
    return kinds;
}

void startExport(FeatureHost& host, BackgroundJobs& jobs, const QString& path, const ModelKind& kind) {
    Workspace& workspace = host.workspace;
    const auto named = Export::to(path, std::nullopt, kind.axes).and_then([&](const Export& file) {
        return kind.hasPhysics ? file.withPhysics() : file;
    });
    if (!named)
        return host.notices.post(topic, {Notice::Kind::Error, toSentence(named.error().message)});
    const Export file = named->at(workspace.playhead().time());
    if (const auto time = file.timeNeeded(workspace.scene()))
        workspace.stage().request(*time);

    const auto warnings = std::make_shared<Warnings>();
    BackgroundJob job =
        exportJob(topic, path, [file, playback = workspace.playback(), warnings](const Progress& progress) {
            return file.write(playback, progress).map([&](const Warnings& given) { *warnings = given; });
        });
    job.then = [&host, warnings, doneText = job.doneText](const Status& /*status*/) {
        QStringList lines{doneText};
        for (const std::string& warning : *warnings)
            lines << toSentence(warning);
        if (!warnings->empty())
            host.notices.post(topic, {Notice::Kind::Warning, lines.join('\n')});
    };
    jobs.start(std::move(job));
}

ExportPrompt promptFor(const SceneFile& file, std::span<const ModelKind> kinds) {
    ExportPrompt prompt{.title = "Export Model",
                        .baseName = QFileInfo(file.displayName).completeBaseName(),
                        .folder = QFileInfo(file.path).path()};
    for (const ModelKind& kind : kinds)
        prompt.kinds.push_back(kind.file);
    return prompt;
}

} // namespace

void addModelExport(FeatureHost& host) {
    BackgroundJobs& jobs = host.jobs;
    const auto ask = [&host, &jobs] {
        Playhead& playhead = host.workspace.playhead();
        playhead.setPlaying(false);
        const std::vector<ModelKind> kinds = modelKindsAt(playhead.time());
        askWhereToExport(host.window, promptFor(host.sceneFile(), kinds),
                         [&host, &jobs, kinds](const QString& path, std::size_t kind) {
                             startExport(host, jobs, path, kinds[kind]);
                         });
    };
    host.commands.addAfter("file.import_model",
                           {.id = "file.export_model",
                            .text = "Export &Model…",
                            .keys = "Ctrl+E",
                            .icon = "export",
                            .tip = "glTF with the simulation baked or with physics, or " +
                                   toQt(momentFormatNames("or")) + " at the playhead",
                            .isEnabled = [&jobs] { return !jobs.isRunning(topic); }},
                           ask);
}

} // namespace orrery
