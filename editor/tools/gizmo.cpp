#include "editor/tools/gizmo.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

using Kind = GizmoHandle::Kind;

constexpr double armPixels = 80;
constexpr double grabPixels = 8;

QPolygonF polygonOf(const std::vector<Vec2>& points) {
    QPolygonF polygon;
    for (const Vec2& point : points)
        polygon << toQt(point);
    return polygon;
}

} // namespace

Gizmo::Gizmo(GizmoMode mode, const Pose& frame, const View& view)
    : mode_(mode), frame_(frame), view_(view), arm_(armPixels * view.metresPerPixel(view.depthOf(frame.position))) {}

Vec3 Gizmo::lineOfSight() const {
    return view_.orthographic ? view_.forward() : normalize(frame_.position - view_.pose.position);
}

std::vector<Vec2> Gizmo::outline(const GizmoHandle& handle) const {
    if (!(arm_ > 0))
        return {};
    if (mode_ == GizmoMode::Rotate)
        return ring(handle);
    if (handle.kind == Kind::Centre)
        return {centre(), centre()};
    const double facing = std::abs(dot(direction(handle.axis), lineOfSight()));
    if (handle.kind == Kind::Axis)
        return facing > 0.985 ? std::vector<Vec2>()
                              : std::vector{pixelOf(0.16 * direction(handle.axis)), pixelOf(direction(handle.axis))};
    if (facing < 0.2)
        return {};
    const Vec3 u = direction((handle.axis + 1) % 3);
    const Vec3 v = direction((handle.axis + 2) % 3);
    return {pixelOf(0.3 * u + 0.3 * v), pixelOf(0.52 * u + 0.3 * v), pixelOf(0.52 * u + 0.52 * v),
            pixelOf(0.3 * u + 0.52 * v)};
}

std::optional<GizmoHandle> Gizmo::handleAt(const Vec2& pixel) const {
    std::optional<GizmoHandle> nearest;
    double least = grabPixels;
    for (const GizmoHandle& handle : handles()) {
        const std::vector<Vec2> points = outline(handle);
        if (handle.kind == Kind::Plane && polygonOf(points).containsPoint(toQt(pixel), Qt::OddEvenFill)) {
            nearest = handle;
            least = grabPixels / 2; // An arrow that is drawn across the square can still be taken.
            continue;
        }
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (const double gap = distanceToSegment(pixel, points[i - 1], points[i]); gap < least) {
                least = gap;
                nearest = handle;
            }
        }
    }
    return nearest;
}

void Gizmo::paint(QPainter& painter, const std::optional<GizmoHandle>& lit) const {
    for (const GizmoHandle& handle : handles()) {
        const std::vector<Vec2> points = outline(handle);
        if (points.empty())
            continue;
        QColor color =
            handle.kind == Kind::Centre ? QColor(235, 238, 243) : theme().axes[static_cast<std::size_t>(handle.axis)];
        if (handle == lit)
            color = QColor(255, 222, 89);
        // A dark edge keeps a handle readable on a surface of its own colour.
        if (handle.kind == Kind::Axis) {
            painter.setPen(QPen(QColor(0, 0, 0, 70), 4.5));
            painter.drawPolyline(polygonOf(points));
        }
        painter.setPen(QPen(color, handle.kind == Kind::Axis ? 2.5 : 1.25));
        painter.setBrush(faded(color, 0.4));
        if (mode_ == GizmoMode::Rotate) {
            painter.drawPolyline(polygonOf(points));
        } else if (handle.kind == Kind::Plane) {
            painter.drawPolygon(polygonOf(points));
        } else if (handle.kind == Kind::Centre) {
            drawDot(painter, points[0], 5, color);
        } else if (mode_ == GizmoMode::Move) {
            drawArrow(painter, points[0], points[1] + 4.0 * normalize(points[1] - points[0]), color, 2.5);
        } else {
            painter.drawLine(toQt(points[0]), toQt(points[1]));
            painter.fillRect(QRectF(toQt(points[1] - 5.0), QSizeF(10, 10)), color);
        }
    }
}

Vec2 Gizmo::pixelOf(const Vec3& offset) const {
    return view_.project(frame_.position + arm_ * offset).value_or(Vec2(0));
}

std::vector<GizmoHandle> Gizmo::handles() const {
    std::vector<GizmoHandle> all{{Kind::Centre}};
    for (int axis = 0; axis < 3 && mode_ != GizmoMode::Rotate; ++axis)
        all.push_back({Kind::Plane, axis});
    for (int axis = 0; axis < 3; ++axis)
        all.push_back({Kind::Axis, axis});
    return all;
}

/// The half that faces the eye, or all of a ring that is seen face-on. The centre's ring is around the line of sight.
std::vector<Vec2> Gizmo::ring(const GizmoHandle& handle) const {
    const bool isOuter = handle.kind == Kind::Centre;
    const Vec3 normal = isOuter ? lineOfSight() : direction(handle.axis);
    const bool isFaceOn = std::abs(dot(normal, lineOfSight())) > 0.96;
    const Vec3 u = normalize(cross(normal, isFaceOn ? view_.pose.rotation * Vec3(0, 1, 0) : lineOfSight()));
    const Vec3 v = cross(normal, u);
    std::vector<Vec2> points;
    for (int degrees = -10; degrees <= (isFaceOn ? 350 : 190); degrees += 5) {
        const double angle = glm::radians(double(degrees));
        points.push_back(pixelOf((isOuter ? 1.1 : 0.9) * (std::cos(angle) * u + std::sin(angle) * v)));
    }
    return points;
}

} // namespace orrery
