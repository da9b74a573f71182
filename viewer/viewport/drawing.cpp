#include "viewer/viewport/drawing.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QGuiApplication>
#include <QPainter>

namespace orrery {

void drawSegment(QPainter& painter, const View& view, const Vec3& from, const Vec3& to) {
    const auto ends = view.project(from, to);
    if (!ends)
        return;
    // Only the stretch near the view: a dashed line a million pixels long takes seconds to stroke.
    const auto [start, end] = *ends;
    const double span = distance(start, end);
    const Vec2 along = span > 0 ? (end - start) / span : Vec2(0);
    const double middle = dot(view.size / 2.0 - start, along);
    const double reach = length(view.size);
    if (distanceToSegment(view.size / 2.0, start, end) < reach)
        painter.drawLine(toQt(start + along * std::clamp(middle - reach, 0.0, span)),
                         toQt(start + along * std::clamp(middle + reach, 0.0, span)));
}

void drawDot(QPainter& painter, const Vec2& centre, double radius, const QColor& color) {
    painter.setPen(QPen(QColor(0, 0, 0, 110), 1));
    painter.setBrush(color);
    painter.drawEllipse(toQt(centre), radius, radius);
}

void drawArrow(QPainter& painter, const Vec2& from, const Vec2& to, const QColor& color, double width) {
    if (!(distance(from, to) > 1))
        return;
    const Vec2 back = normalize(from - to) * std::min(6 * width, distance(from, to));
    const Vec2 side = 0.42 * Vec2(-back.y, back.x);
    painter.setPen(QPen(color, width));
    painter.drawLine(toQt(from), toQt(to + back));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{toQt(to), toQt(to + back + side), toQt(to + back - side)});
}

QRectF tagBox(const QString& text, const Vec2& centre) {
    QRectF box(0, 0, QFontMetricsF(QGuiApplication::font()).horizontalAdvance(text) + 16, 21);
    box.moveCenter(toQt(centre));
    return box.toAlignedRect();
}

void drawTag(QPainter& painter, const QRectF& box, const QString& text, const QColor& color, const QColor& rim) {
    painter.setPen(QPen(rim, 1.5));
    painter.setBrush(faded(theme().panel, 0.86));
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
}

void drawSmallLabel(QPainter& painter, const Vec2& at, const QString& text, const QColor& color) {
    painter.save();
    QFont small = painter.font();
    small.setPixelSize(11);
    painter.setFont(small);
    drawTag(painter,
            {std::round(at.x) + 7, std::round(at.y) - 8, QFontMetricsF(small).horizontalAdvance(text) + 10, 16}, text,
            color);
    painter.restore();
}

QRectF keptInView(QRectF box, const View& view) {
    box.moveTo(std::max(4.0, std::min(box.left(), view.size.x - box.width() - 4)),
               std::max(4.0, std::min(box.top(), view.size.y - box.height() - 4)));
    return box;
}

double distanceToSegment(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 span = to - from;
    const double share = dot(span, span) > 0 ? std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0) : 0;
    return distance(point, from + share * span);
}

} // namespace orrery
