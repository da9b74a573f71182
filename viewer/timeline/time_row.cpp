#include "viewer/timeline/time_row.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>
#include <QWheelEvent>

namespace orrery {

TimeRow::TimeRow(Workspace& workspace, TimeAxis& axis) : workspace_(workspace), axis_(axis) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    const auto repaint = [this] { update(); };
    connect(&axis, &TimeAxis::changed, this, repaint);
    connect(&workspace, &Workspace::momentChanged, this, repaint);
    connect(&workspace.playhead(), &Playhead::changed, this, repaint);
}

void TimeRow::paintBackground(QPainter& painter) const {
    painter.fillRect(0, 0, TimeAxis::gutter, height(), theme().window);
    painter.fillRect(lane(), theme().panel);
    const QColor line = mixed(theme().panel, theme().border, 0.45F); // Qt wakes threads for each translucent one.
    for (const double time : axis_.ticks())
        painter.fillRect(qRound(axis_.xOf(time)), 0, 1, height(), line);
}

void TimeRow::paintPlayhead(QPainter& painter) const {
    const auto [start, end] = workspace_.playhead().range();
    const QRectF area = lane();
    const QColor veil = faded(theme().window, 0.62);
    if (start > 0)
        painter.fillRect(area & QRectF(QPointF(0, 0), QPointF(std::max(axis_.xOf(start), 0.0), height())), veil);
    painter.fillRect(area & QRectF(std::max(axis_.xOf(end), 0.0) + 1, 0, width(), height()), veil);
    painter.fillRect(area & QRectF(std::round(axis_.xOf(workspace_.playhead().time())) - 0.5, 0, 2, height()),
                     theme().accent);
}

void TimeRow::wheelEvent(QWheelEvent* event) {
    axis_.follow(*event);
}

} // namespace orrery
