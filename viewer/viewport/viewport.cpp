#include "viewer/viewport/viewport.h"

#include "engine/scene/attributes/node.h"
#include "engine/timeline/surfaces.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/axis_widget.h"
#include "viewer/viewport/bones.h"
#include "viewer/viewport/captions.h"
#include "viewer/viewport/fallen.h"
#include "viewer/viewport/gl_canvas.h"
#include "viewer/viewport/markers.h"
#include "viewer/viewport/overlay_choice.h"

#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr double clickTravel = 4;

/// Painting over OpenGL in a widget of its own gives smooth lines and text without multisampling.
class Overlay final : public QWidget {
public:
    Overlay(std::function<void(QPainter&)> paint, QWidget* parent) : QWidget(parent), paint_(std::move(paint)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_(painter);
    }

private:
    std::function<void(QPainter&)> paint_;
};

Pointer pointerOf(const QMouseEvent& event) {
    return {fromQt(event.position()), event.modifiers()};
}

} // namespace

Viewport::Viewport(Workspace& workspace)
    : workspace_(workspace), navigator_(workspace), bones_(std::make_unique<Bones>()),
      markers_(std::make_unique<Markers>()), axes_(std::make_unique<AxisWidget>()),
      captions_(std::make_unique<Captions>(workspace, navigator_)) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    setContextMenuPolicy(Qt::PreventContextMenu);
    if (GlCanvas::isSupported()) {
        canvas_ = new GlCanvas([this] { return picture(); }, this);
        const auto showProblem = [this](const QString& problem) {
            graphicsProblem_ = problem;
            overlay_->update();
        };
        connect(canvas_, &GlCanvas::problemChanged, this, showProblem,
                Qt::QueuedConnection); // It comes during a paint.
    } else {
        graphicsProblem_ = "The viewport needs OpenGL 3.3, which this display does not offer.";
    }
    overlay_ = new Overlay([this](QPainter& painter) { paintOverlay(painter); }, this);
    addLayer(*bones_);
    addLayer(*markers_);

    const auto followSelection = [this] {
        selected_ = workspace_.selectedOccurrences();
        redraw();
    };
    connect(&workspace, &Workspace::sceneChanged, this, followSelection);
    connect(&workspace.selection(), &Selection::changed, this, followSelection);
    connect(&workspace, &Workspace::momentChanged, this, [this] {
        if (drag_ != Drag::Tool) // What is dragged would run away from the pointer.
            navigator_.keepUp();
        redraw();
    });
    connect(&workspace, &Workspace::shownWorldChanged, this, &Viewport::redraw);
    connect(&workspace, &Workspace::sceneReplaced, this, &Viewport::showFirstView);
    connect(&navigator_, &Navigator::changed, this, &Viewport::redraw);
}

Viewport::~Viewport() = default;

View Viewport::view() const {
    return navigator_.view();
}

Picture Viewport::picture() const {
    Picture picture{.moment = workspace_.moment(),
                    .view = view(),
                    .backdrop = theme().backdrop,
                    .onlyWorld = workspace_.shownWorld(),
                    .outlined = selected_,
                    .gridFrame = navigator_.plane().value_or(Pose()),
                    .grid = overlays_.grid,
                    .colliders = overlays_.colliders,
                    .shadows = overlays_.shadows};
    picture.shading = shading_;
    for (ViewportLayer* layer : layers_)
        layer->decorate(picture);
    if (tool_)
        tool_->decorate(picture);
    return picture;
}

OverlayChoice Viewport::overlayChoice() const {
    OverlayChoice choice;
    choice.showIf(OverlayKind::Grid, overlays_.grid);
    choice.showIf(OverlayKind::Colliders, overlays_.colliders);
    for (const ViewportLayer* layer : layers_)
        layer->describe(choice);
    if (selected_.empty())
        choice.shown.erase(OverlayKind::Paths);
    return choice;
}

std::optional<Viewport::Pick> Viewport::pickSurface(const Vec2& pixel, bool selectableOnly) const {
    const Picture shown = picture();
    const Line line = shown.view.lineThrough(pixel);
    for (const SurfaceHit& hit : shown.surfacesAt(pixel))
        if (!(selectableOnly && workspace_.occurrences().inherits(hit.occurrence, attr::locked)))
            return Pick{hit.occurrence, line.at(hit.distance)};
    return std::nullopt;
}

Vec3 Viewport::pointAt(const Vec2& pixel) const {
    if (const auto pick = navigator_.flatWorld() ? std::nullopt : pickSurface(pixel))
        return pick->point;
    const View now = view();
    const Line line = now.lineThrough(pixel);
    const Vec3 ground = line.at(-line.origin.y / line.direction.y);
    if (const double depth = now.depthOf(ground); !navigator_.flatWorld() && depth > 0 && depth < 3 * now.focus)
        return ground;
    return line.at((now.focus - now.depthOf(line.origin)) / dot(line.direction, now.forward()));
}

void Viewport::addLayer(ViewportLayer& layer) {
    layers_.push_back(&layer);
    connect(&layer, &ViewportLayer::repaintNeeded, overlay_, qOverload<>(&QWidget::update));
}

bool Viewport::offerClick(const Vec2& pixel) {
    const Picture shown = picture();
    return std::ranges::any_of(layers_, [&](ViewportLayer* layer) { return layer->click(shown, pixel); });
}

void Viewport::setTool(ViewportTool& tool) {
    if (drag_ != Drag::None)
        cancelDrag();
    if (tool_)
        tool_->disconnect(overlay_);
    tool_ = &tool;
    connect(&tool, &ViewportLayer::repaintNeeded, overlay_, qOverload<>(&QWidget::update));
    redraw();
    emit toolChanged(tool.hint());
}

void Viewport::frameSelection() {
    if (selected_.empty())
        return frameAll();
    navigator_.frame(boundsToFrame(picture()));
}

void Viewport::frameAll() {
    Picture all = picture();
    all.outlined.clear();
    navigator_.frame(boundsWithoutTheFallen(all));
}

void Viewport::setShading(Shading shading) {
    shading_ = shading;
    redraw();
}

void Viewport::redraw() {
    if (canvas_)
        canvas_->invalidate();
    overlay_->update();
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && drag_ != Drag::None)
        event->accept();
    else if (event->type() == QEvent::PaletteChange)
        redraw();
    return QWidget::event(event);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    navigator_.setSize({width(), height()});
    if (canvas_)
        canvas_->resize(size());
    overlay_->resize(size());
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None)
        return cancelDrag();
    const Pointer pointer = pointerOf(*event);
    lastPointer_ = pointer.at;
    travelled_ = 0;
    dragButton_ = event->button();
    if (dragButton_ == Qt::RightButton) {
        drag_ = Drag::Fly;
    } else if (dragButton_ != Qt::LeftButton || pointer.modifiers.testFlag(Qt::AltModifier)) {
        drag_ = Drag::Orbit;
    } else if (const auto side = AxisWidget::sideAt(view(), pointer.at)) {
        navigator_.lookFrom(*side);
    } else if (tool_) {
        drag_ = Drag::Tool;
        tool_->press(pointer);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    const Vec2 moved = pointer.at - std::exchange(lastPointer_, pointer.at);
    travelled_ += length(moved);
    if (drag_ == Drag::Tool)
        tool_->drag(pointer);
    else if (drag_ == Drag::Orbit && pointer.modifiers.testFlag(Qt::ShiftModifier))
        navigator_.pan(moved);
    else if (drag_ == Drag::Orbit)
        navigator_.turn(moved);
    else if (drag_ == Drag::Fly && travelled_ > clickTravel)
        navigator_.look(moved);
    else if (drag_ == Drag::None && tool_)
        tool_->hover(pointer);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != dragButton_)
        return;
    const Drag ended = std::exchange(drag_, Drag::None);
    navigator_.stopFlying();
    if (ended == Drag::Tool)
        tool_->release(pointerOf(*event));
    else if (ended == Drag::Fly && travelled_ <= clickTravel)
        emit contextMenuRequested(event->globalPosition().toPoint(), fromQt(event->position()));
    navigator_.keepUp();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (drag_ == Drag::Tool)
        return;
    navigator_.zoom(std::pow(0.85, event->angleDelta().y() / 120.0), pointAt(fromQt(event->position())));
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        cancelDrag();
    } else if (drag_ == Drag::Fly && Navigator::isFlightKey(event->key())) {
        travelled_ = infinity;
        navigator_.setFlightKey(event->key(), true);
    } else {
        event->ignore();
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat())
        navigator_.setFlightKey(event->key(), false);
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
    if (drag_ != Drag::None)
        cancelDrag();
}

void Viewport::paintOverlay(QPainter& painter) {
    if (!graphicsProblem_.isEmpty()) {
        painter.fillRect(rect(), theme().panel);
        painter.setPen(theme().error);
        return painter.drawText(rect(), int(Qt::AlignCenter) | Qt::TextWordWrap, graphicsProblem_);
    }
    const Picture shown = picture();
    std::vector<ViewportLayer*> all = layers_;
    all.insert(all.end(), {tool_, axes_.get(), captions_.get()});
    std::erase(all, nullptr);
    for (ViewportLayer* layer : all) {
        painter.save();
        layer->paint(painter, shown);
        painter.restore();
    }
}

void Viewport::showFirstView() {
    navigator_.reset();
    frameAll();
    if (const auto cameras = workspace_.playback()->timeline->cameras(); !cameras.empty())
        navigator_.lookThrough(workspace_.occurrences().pathOf(cameras.front()));
}

void Viewport::cancelDrag() {
    drag_ = Drag::None;
    navigator_.stopFlying();
    if (tool_)
        tool_->cancel();
}

} // namespace orrery
