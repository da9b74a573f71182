#include "viewer/timeline/ruler.h"

#include "engine/core/text.h"
#include "engine/world/step_clock.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr int scaleHeight = 22;
constexpr int worldHeight = 15;
/// More worlds than this share the same height, as thinner bars without names.
constexpr std::size_t mostNamedWorlds = 4;

} // namespace

Ruler::Ruler(Workspace& workspace, TimeAxis& axis) : TimeRow(workspace, axis) {
    setToolTip("Drag to scrub. Shift+drag sets the play range. The wheel zooms.");
    setFocusPolicy(Qt::ClickFocus);
    connect(&workspace, &Workspace::sceneChanged, this, &Ruler::countWorlds);
    connect(&workspace, &Workspace::progressChanged, this, [this] { update(); });
    countWorlds();
}

void Ruler::countWorlds() {
    const auto& all = workspace().playback()->worlds;
    worlds_.clear();
    for (std::size_t world = 0; world < all.size(); ++world)
        if (all[world].run)
            worlds_.push_back(world);
    setFixedHeight(scaleHeight + worldHeight * static_cast<int>(std::min(worlds_.size(), mostNamedWorlds)) + 3);
}

void Ruler::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);

    const QRectF bars(0, scaleHeight, width(), height() - scaleHeight - 3);
    const double each = bars.height() / static_cast<double>(std::max<std::size_t>(worlds_.size(), 1));
    for (double top = bars.top(); const std::size_t world : worlds_) {
        paintWorld(painter, world, {0, top, bars.width(), each});
        top += each;
    }
    if (worlds_.size() > mostNamedWorlds) {
        painter.setPen(theme().dimText);
        painter.drawText(bars.adjusted(10, 0, 0, 0), Qt::AlignVCenter, QString("%1 worlds").arg(worlds_.size()));
    }
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    paintScale(painter);
}

void Ruler::paintScale(QPainter& painter) const {
    painter.setClipRect(lane());
    painter.fillRect(0, 0, width(), scaleHeight - 2, theme().field);
    paintPlayhead(painter);
    painter.setPen(theme().dimText);
    for (const double time : axis().ticks()) {
        const double x = std::round(axis().xOf(time));
        painter.drawText(QRectF(x - 40, 0, 81, scaleHeight - 6), Qt::AlignCenter, toQt(formatNumber(time)));
        painter.fillRect(QRectF(x, scaleHeight - 6, 1, 4), theme().dimText);
    }

    const double now = workspace().playhead().time();
    const QString label = QString::number(now, 'f', 2);
    QRectF handle(0, 2, painter.fontMetrics().horizontalAdvance(label) + 8, scaleHeight - 6);
    handle.moveLeft(std::round(axis().xOf(now)) + 0.5 - handle.width() / 2);
    painter.fillRect(QRectF(handle.center().x() - 2, 0, 4, 2), theme().field);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    painter.drawRoundedRect(handle, 3, 3);
    painter.setPen(Qt::white);
    painter.drawText(handle, Qt::AlignCenter, label);
}

void Ruler::paintWorld(QPainter& painter, std::size_t world, const QRectF& row) const {
    const Playback& playback = *workspace().playback();
    const double duration = workspace().playhead().duration();
    const WorldDef& def = *playback.worlds[world].def;
    const double end = def.isCaptured() ? std::min(def.clock->timeOf(def.clock->lastStep()), duration) : duration;
    const double done = std::min(playback.worlds[world].recordedUntil(), end);
    const bool hasStopped = done < duration && playback.failureOf(world);
    const QColor color = theme().world(world);
    if (worlds_.size() <= mostNamedWorlds) {
        const QRectF label(10, row.top(), TimeAxis::gutter - 18, row.height());
        QString status = done < duration ? QString("%1%").arg(int(100 * done / duration)) : QString();
        if (hasStopped)
            status = "stopped";
        else if (def.isCaptured())
            status = painter.fontMetrics().elidedText(toQt(def.backend.name), Qt::ElideRight, TimeAxis::gutter / 2);
        const int room = TimeAxis::gutter - std::max(66, painter.fontMetrics().horizontalAdvance(status) + 24);
        painter.setPen(color);
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(toQt(playback.nameOf(world)), Qt::ElideLeft, room));
        painter.setPen(hasStopped ? theme().error : theme().dimText);
        painter.drawText(label, Qt::AlignVCenter | Qt::AlignRight, status);
    }

    const double thickness = std::min(5.0, row.height() * 0.7);
    const auto bar = [&](double until, const QColor& fill) {
        const QRectF whole(axis().xOf(0), row.center().y() - thickness / 2, axis().xOf(until) - axis().xOf(0),
                           thickness);
        painter.setBrush(fill);
        painter.drawRoundedRect(whole & QRectF(lane()), thickness / 2, thickness / 2);
    };
    painter.setPen(Qt::NoPen);
    bar(end, faded(hasStopped ? theme().error : color, 0.2));
    bar(done, color);
}

void Ruler::resizeEvent(QResizeEvent* /*event*/) {
    axis().setWidth(width());
}

void Ruler::mousePressEvent(QMouseEvent* event) {
    lastX_ = event->position().x();
    const bool isOnLane = event->button() == Qt::LeftButton && lane().contains(event->pos());
    const bool setsRange = event->modifiers().testFlag(Qt::ShiftModifier);
    isScrubbing_ = isOnLane && !setsRange;
    rangeAnchor_ = isOnLane && setsRange ? std::optional(frameAt(lastX_)) : std::nullopt;
    if (isScrubbing_)
        workspace().playhead().setPlaying(false);
    mouseMoveEvent(event);
}

void Ruler::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    Playhead& playhead = workspace().playhead();
    if (event->buttons().testFlag(Qt::MiddleButton))
        axis().pan(x - lastX_);
    else if (rangeAnchor_)
        playhead.setRange({{std::min(*rangeAnchor_, frameAt(x)), std::max(*rangeAnchor_, frameAt(x))}});
    else if (isScrubbing_)
        playhead.seek(frameAt(x));
    lastX_ = x;
}

double Ruler::frameAt(double x) const {
    return workspace().playhead().nearestFrame(axis().timeAt(x));
}

} // namespace orrery
