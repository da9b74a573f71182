#include "viewer/film/shot_renderer.h"

#include "engine/playback/waiting.h"
#include "viewer/film/framing.h"
#include "viewer/film/overlay_layers.h"
#include "viewer/render/headless_renderer.h"
#include "viewer/theme.h"

#include <QPainter>

#include <algorithm>

namespace orrery {
namespace {

/// Draws any frame of one shot, with its overlays.
class ImageMaker {
public:
    ImageMaker(const Shot& shot, const View& view, HeadlessRenderer& renderer)
        : shot_(shot), view_(view), renderer_(renderer), theme_(shot.isDark), layers_(overlayLayers(shot.overlays)),
          size_(shot.size.width(), shot.size.height()),
          scale_(shot.overlayScale.value_or(std::max(std::min(size_.x, size_.y) / 720, 1.0))) {}

    Result<QImage> frameAt(double time) {
        Picture picture = pictureAt(time);
        for (const auto& layer : layers_)
            layer->decorate(picture);
        auto image = drawScene(picture);
        ORRERY_TRY(image);
        image->convertTo(shot_.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
        paintOverlays(*image, picture);
        return image;
    }

private:
    /// Its view is in the overlays' pixels, of which the frame may have several.
    Picture pictureAt(double time) const {
        Picture picture{.moment = std::make_shared<const Moment>(Moment::of(shot_.playback, time)),
                        .view = view_,
                        .backdrop = theme().backdrop,
                        .onlyWorld = shot_.onlyWorld,
                        .outlined = shot_.selected,
                        .gridFrame = shot_.gridFrame,
                        .grid = shot_.overlays.shows(OverlayKind::Grid),
                        .colliders = shot_.overlays.shows(OverlayKind::Colliders),
                        .shadows = shot_.shadows,
                        .shading = shot_.shading,
                        .transparent = shot_.transparent};
        if (shot_.camera != noIndex)
            picture.view = View::through(picture.moment->tableau, shot_.camera, size_);
        picture.view.size = size_ / scale_;
        if (shot_.backdrop)
            picture.backdrop.top = picture.backdrop.bottom = *shot_.backdrop;
        return picture;
    }

    Result<QImage> drawScene(Picture picture) {
        if (!shot_.outlinesSelected)
            picture.outlined.clear();
        return renderer_.render(picture, scale_);
    }

    void paintOverlays(QImage& image, const Picture& picture) {
        image.setDevicePixelRatio(scale_);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const auto& layer : layers_) {
            painter.save();
            layer->paint(painter, picture);
            painter.restore();
        }
        painter.end();
        image.setDevicePixelRatio(1);
    }

    const Shot& shot_;
    View view_;
    HeadlessRenderer& renderer_;
    ThreadTheme theme_;
    std::vector<std::unique_ptr<ViewportLayer>> layers_;
    Vec2 size_;
    double scale_;
};

Status awaitPhysics(const Shot& shot, const Progress& progress) {
    ORRERY_TRY(awaitSettled(*shot.playback, shot.simulatedUntil(), progress));
    if (shot.awaited)
        ORRERY_TRY(awaitSettled(*shot.awaited, shot.times.last(), progress.part(1, 1)));
    return awaitRecorded(*shot.playback, shot.times.last(), progress);
}

} // namespace

Status renderFrames(const Shot& shot, const ImageTaker& take, const Progress& progress) {
    const auto renderer = HeadlessRenderer::create();
    ORRERY_TRY(renderer);
    const std::size_t count = shot.times.count();
    const bool isRecorded = std::ranges::all_of(
        shot.playback->worlds, [&](const PlayedWorld& world) { return world.isSettledAt(shot.simulatedUntil()); });
    const double simulated = isRecorded ? 0 : count == 1 ? 0.8 : 0.15;
    const double framed = simulated + 0.02;
    ORRERY_TRY(awaitPhysics(shot, progress.part(0, simulated)));
    const Result<View> view = shot.view || shot.camera != noIndex ? shot.view.value_or(View())
                                                                  : steadyView(shot, progress.part(simulated, framed));
    ORRERY_TRY(view);

    ImageMaker maker(shot, *view, **renderer);
    const Progress drawing = progress.part(framed, 1);
    for (std::size_t index = 0; index < count; ++index) {
        ORRERY_TRY(drawing.reach(static_cast<double>(index) / static_cast<double>(count),
                                 count == 1 ? "Drawing" : fmt::format("Frame {} of {}", index + 1, count)));
        ORRERY_TRY(maker.frameAt(shot.times.at(index)).and_then(take));
    }
    return {};
}

} // namespace orrery
