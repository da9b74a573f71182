#include "app/cli/commands.h"
#include "engine/io/files.h"
#include "engine/scene/paths.h"
#include "viewer/render/headless_renderer.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>

namespace orrery::cli {
namespace {

Result<View> viewFor(const Picture& picture, const RenderOptions& options) {
    if (!options.camera) {
        Orbit orbit;
        orbit.frame(picture.boundsOf(), options.size);
        return orbit.view(options.size);
    }
    const Playback& playback = *picture.moment->playback;
    const auto path = parsePath(playback.scene(), *options.camera);
    ORRERY_TRY(path);
    if (path->empty() || playback.scene().node(path->back()).type != NodeType::Camera)
        return fail("{} is not a camera", *options.camera);
    return View::through(picture.moment->snapshot, playback.occurrences().find(*path), options.size);
}

} // namespace

Status run(Stage& stage, const CommonOptions& /*common*/, const RenderOptions& options) {
    const QString output = QString::fromStdString(options.output);
    const QByteArray format = QFileInfo(output).suffix().toLower().toUtf8();
    if (!QImageWriter::supportedImageFormats().contains(format))
        return fail("cannot write {}: the name must end in an image format such as .png or .jpg", options.output);
    const auto world = chosenWorld(*stage.lock().playback(), options.world);
    ORRERY_TRY(world);
    const auto moment = momentAt(stage, options.time);
    ORRERY_TRY(moment);

    Picture picture{.moment = *moment, .onlyWorld = *world, .grid = options.grid, .colliders = options.colliders};
    const auto view = viewFor(picture, options);
    ORRERY_TRY(view);
    picture.view = *view;
    const auto image =
        HeadlessRenderer::create().and_then([&](const auto& renderer) { return renderer->render(picture); });
    ORRERY_TRY(image);

    QBuffer encoded;
    if (QImageWriter writer(&encoded, format); !writer.write(*image))
        return fail("cannot write {}: {}", options.output, writer.errorString().toStdString());
    return writeFileAtomically(output, viewOf(encoded.data()));
}

} // namespace orrery::cli
