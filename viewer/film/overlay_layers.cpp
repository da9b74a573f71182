#include "viewer/film/overlay_layers.h"

#include "viewer/endpoints/sight_overlay.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/overlays/push_arrows.h"
#include "viewer/probe/probe_layer.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/log_layer.h"
#include "viewer/theme.h"
#include "viewer/viewport/axis_widget.h"
#include "viewer/viewport/bones.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/markers.h"
#include "viewer/viewport/motion_paths.h"

namespace orrery {
namespace {

/// The scene's time, which a frame has no timeline to show.
class Clock final : public ViewportLayer {
    void paint(QPainter& painter, const Picture& picture) override {
        const QString text = toQt(fmt::format("{:.3f} s", picture.moment->tableau.time.value_or(0)));
        QRectF box = tagBox(QString(text.size(), '0'), Vec2(0)); // It keeps its width as the digits change.
        box.moveTo(8, 8);
        drawTag(painter, box, text, theme().text);
    }
};

std::unique_ptr<PhysicsOverlay> overlayOf(OverlayKind kind, const OverlayChoice& choice) {
    if (kind == OverlayKind::Ghosts)
        return ghostOverlay([&choice] { return Ghosts{choice.comparisons, choice.comparesBaseline}; });
    if (kind == OverlayKind::Sight)
        return std::make_unique<SightOverlay>(choice.transmitter);
    return bodyOverlay(kind, nullptr);
}

std::unique_ptr<ViewportLayer> physicsLayer(const OverlayChoice& choice) {
    auto layer = std::make_unique<PhysicsOverlays>();
    layer->colorBy = choice.colorBy;
    layer->showsLegend = choice.shows(OverlayKind::Legend);
    layer->isBelowAxes = choice.shows(OverlayKind::Axes);
    for (const OverlayKind kind : choice.shown)
        if (auto overlay = overlayOf(kind, choice))
            layer->add(kind, std::move(overlay), true);
    return layer;
}

} // namespace

std::vector<std::unique_ptr<ViewportLayer>> overlayLayers(const OverlayChoice& choice) {
    auto bones = std::make_unique<Bones>();
    bones->isShown = true;
    auto paths = std::make_unique<MotionPaths>();
    paths->choosesByItself = true;

    std::vector<std::unique_ptr<ViewportLayer>> layers;
    const auto add = [&](OverlayKind kind, std::unique_ptr<ViewportLayer> layer) {
        if (choice.shows(kind))
            layers.push_back(std::move(layer));
    };
    add(OverlayKind::Bones, std::move(bones));
    add(OverlayKind::Icons, std::make_unique<Markers>());
    add(OverlayKind::Paths, std::move(paths));
    layers.push_back(physicsLayer(choice));
    add(OverlayKind::Probes, std::make_unique<ProbeLayer>(choice.probe));
    add(OverlayKind::Pushes, std::make_unique<PushArrows>());
    add(OverlayKind::Scripts, std::make_unique<LogLayer>(choice.logRow));
    add(OverlayKind::Axes, std::make_unique<AxisWidget>());
    add(OverlayKind::Clock, std::make_unique<Clock>());
    return layers;
}

} // namespace orrery
