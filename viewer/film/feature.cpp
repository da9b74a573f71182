#include "viewer/film/feature.h"

#include "viewer/background_jobs.h"
#include "viewer/film/film.h"
#include "viewer/film/render_dialog.h"
#include "viewer/film/shot_renderer.h"
#include "viewer/film/viewport_shot.h"
#include "viewer/qt_text.h"

#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMainWindow>

namespace orrery {
namespace {

void startRender(BackgroundJobs& jobs, Workspace& workspace, const RenderDialog::Order& order) {
    const QFileInfo file(order.file.path);
    workspace.stage().request(order.shot.simulatedUntil());
    jobs.start({.topic = "render " + file.absoluteFilePath(),
                .title = "Rendering " + file.fileName(),
                .doneText = "Rendered " + file.fileName() + '.',
                .work = [order](const Progress& progress) { return renderFilm(order.shot, order.file, progress); }});
}

void copyImage(BackgroundJobs& jobs, Viewport& viewport) {
    const auto image = std::make_shared<QImage>();
    const auto keep = [image](const QImage& frame) {
        *image = frame;
        return Status();
    };
    jobs.start({.topic = "copy image",
                .title = "Copying the image",
                .doneText = "Copied the viewport's image.",
                .work = [shot = shotOf(viewport),
                         keep](const Progress& progress) { return renderFrames(shot, keep, progress); },
                .then =
                    [image](const Status& status) {
                        if (status)
                            QGuiApplication::clipboard()->setImage(*image);
                    }});
}

/// Beside the scene's file, under its name.
QString suggestedPath(const SceneFile& file) {
    const QString folder = file.path.isEmpty() ? QDir::currentPath() : QFileInfo(file.path).absolutePath();
    return QDir(folder).filePath(QFileInfo(file.displayName).completeBaseName());
}

} // namespace

void addFilm(FeatureHost& host) {
    BackgroundJobs& jobs = host.jobs;
    auto* dialog = new RenderDialog(host.viewport, &host.window);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, &host, &jobs] {
        if (const auto order = dialog->order())
            startRender(jobs, host.workspace, *order);
        else
            host.notices.post("render", {Notice::Kind::Error, toSentence(order.error().message)});
    });
    host.commands.addAfter("file.export_snapshot",
                           {.id = "file.render",
                            .text = "Ren&der Image or Video…",
                            .keys = "Ctrl+F12",
                            .icon = "film",
                            .tip = "A PNG, a sequence of images, an MP4 or a GIF"},
                           [dialog, &host] { dialog->ask(suggestedPath(host.sceneFile())); });
    host.commands.addAfter("file.render",
                           {.id = "file.copy_viewport_image",
                            .text = "Cop&y Viewport Image",
                            .keys = "Ctrl+Shift+C",
                            .tip = "With its overlays"},
                           [&host, &jobs] { copyImage(jobs, host.viewport); });
}

} // namespace orrery
