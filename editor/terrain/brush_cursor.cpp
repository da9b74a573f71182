#include "editor/terrain/brush_cursor.h"

#include "viewer/qt_text.h"

#include <QPainter>

namespace orrery {
namespace {

/// A circle of voxel space on screen. Empty if any of it is behind the eye.
QPolygonF circleOnScreen(const View& view, const Placement& frame, const Vec3& centre, const Vec3& axis,
                         double radius) {
    constexpr int corners = 48;
    const Vec3 spoke = radius * normalize(cross(axis, unitAxis(std::abs(axis.x) < 0.5 ? 0 : 1)));
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner) {
        const auto pixel = view.project(frame.apply(centre + rotationAbout(axis, 360.0 * corner / corners) * spoke));
        if (!pixel)
            return {};
        polygon << toQt(*pixel);
    }
    return polygon;
}

} // namespace

void paintBrushCursor(QPainter& painter, const View& view, const Placement& frame, const Dab& dab,
                      const QColor& color) {
    const Vec3 centre = Vec3(dab.centre) + 0.5;
    const double radius = dab.radius + 0.5;
    const auto pixel = view.project(frame.apply(centre));
    if (!pixel)
        return;
    const Vec3 sight = normalize(frame.toLocal(view.lineThrough(*pixel)).direction);
    const QPolygonF outline = circleOnScreen(view, frame, centre, sight, radius);

    painter.setPen(QPen(faded(Qt::black, 0.35), 4));
    painter.setBrush(faded(color, 0.25));
    painter.drawPolygon(outline);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(color, 2));
    painter.drawPolygon(outline);
    painter.setPen(QPen(faded(Qt::white, 0.6), 1));
    painter.drawPolygon(circleOnScreen(view, frame, centre, unitAxis(1), radius));

    painter.setPen(QPen(Qt::white, 2));
    painter.drawLine(toQt(*pixel - Vec2(5, 0)), toQt(*pixel + Vec2(5, 0)));
    if (dab.solid)
        painter.drawLine(toQt(*pixel - Vec2(0, 5)), toQt(*pixel + Vec2(0, 5)));
}

} // namespace orrery
