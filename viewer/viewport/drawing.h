#pragma once

#include "viewer/render/view.h"

#include <QColor>
#include <QRectF>

class QPainter;

/// What the viewport's layers draw with. Lines use the painter's pen.
namespace orrery {

void drawSegment(QPainter& painter, const View& view, const Vec3& from, const Vec3& to);
void drawDot(QPainter& painter, const Vec2& centre, double radius, const QColor& color);
/// In pixels.
void drawArrow(QPainter& painter, const Vec2& from, const Vec2& to, const QColor& color, double width = 2);

/// The box that `drawTag` needs for a text, centred on a point.
QRectF tagBox(const QString& text, const Vec2& centre);
void drawTag(QPainter& painter, const QRectF& box, const QString& text, const QColor& color,
             const QColor& rim = Qt::transparent);
/// To the right of a pixel.
void drawSmallLabel(QPainter& painter, const Vec2& at, const QString& text, const QColor& color);
/// Moved as little as keeps it inside the view.
QRectF keptInView(QRectF box, const View& view);

double distanceToSegment(const Vec2& point, const Vec2& from, const Vec2& to);

} // namespace orrery
