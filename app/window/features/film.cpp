#include "viewer/film/film.h"

#include "app/window/window_parts.h"
#include "editor/files/document_files.h"
#include "viewer/background_jobs.h"
#include "viewer/film/render_dialog.h"
#include "viewer/film/shot_renderer.h"
#include "viewer/film/viewport_shot.h"
#include "viewer/qt_text.h"

#include <QClipboard>
#include <QDir>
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
QString suggestedPath(const DocumentFiles& files) {
    const QString folder = files.path().isEmpty() ? QDir::currentPath() : QFileInfo(files.path()).absolutePath();
    return QDir(folder).filePath(QFileInfo(files.displayName()).completeBaseName());
}

} // namespace

void addFilm(WindowParts& parts) {
    Editor& editor = parts.editor;
    BackgroundJobs& jobs = parts.jobs;
    const DocumentFiles& files = parts.files;
    auto* dialog = new RenderDialog(editor.viewport, &parts.window);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, &editor, &jobs] {
        if (const auto order = dialog->order())
            startRender(jobs, editor.workspace(), *order);
        else
            editor.notices.post("render", {Notice::Kind::Error, toSentence(order.error().message)});
    });
    parts.addAfter("Export Snapshot",
                   {.text = "Ren&der Image or Video…",
                    .keys = "Ctrl+F12",
                    .icon = "film",
                    .tip = "A PNG, a sequence of images, an MP4 or a GIF"},
                   [dialog, &files] { dialog->ask(suggestedPath(files)); });
    parts.addAfter("Render Image or Video",
                   {.text = "Cop&y Viewport Image", .keys = "Ctrl+Shift+C", .tip = "With its overlays"},
                   [&editor, &jobs] { copyImage(jobs, editor.viewport); });
}

} // namespace orrery
