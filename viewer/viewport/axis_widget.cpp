#include "viewer/viewport/axis_widget.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double armLength = 28;
constexpr double knobRadius = 8;

struct Knob {
    int axis;
    Vec3 side;
};

std::vector<Knob> knobsFarthestFirst(const View& view) {
    std::vector<Knob> knobs;
    for (int axis = 0; axis < 3; ++axis)
        knobs.insert(knobs.end(), {{axis, unitAxis(axis)}, {axis, -unitAxis(axis)}});
    std::ranges::stable_sort(knobs, std::greater(), [&](const Knob& knob) { return dot(knob.side, view.forward()); });
    return knobs;
}

} // namespace

Vec2 AxisWidget::knobPosition(const View& view, const Vec3& side) {
    constexpr double inset = armLength + knobRadius + 10;
    const Vec3 local = conjugate(view.pose.rotation) * side;
    return Vec2(view.size.x - inset, inset) + armLength * Vec2(local.x, -local.y);
}

std::optional<Vec3> AxisWidget::sideAt(const View& view, const Vec2& pixel) {
    std::optional<Vec3> side;
    for (const Knob& knob : knobsFarthestFirst(view))
        if (distance(knobPosition(view, knob.side), pixel) <= knobRadius + 1)
            side = dot(knob.side, view.forward()) < -0.9999 ? -knob.side : knob.side;
    return side;
}

void AxisWidget::paint(QPainter& painter, const Picture& picture) {
    const QPointF centre = toQt(knobPosition(picture.view, Vec3(0)));
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    painter.setFont(font);
    for (const auto& [axis, side] : knobsFarthestFirst(picture.view)) {
        const QColor color = theme().axes[static_cast<std::size_t>(axis)];
        const QPointF knob = toQt(knobPosition(picture.view, side));
        const bool isPositive = side[axis] > 0;
        painter.setPen(QPen(color, isPositive ? 2 : 1));
        if (isPositive)
            painter.drawLine(centre, knob);
        painter.setBrush(faded(color, isPositive ? 1 : 0.25));
        const double radius = knobRadius - (isPositive ? 1 : 2);
        painter.drawEllipse(knob, radius, radius);
        painter.setPen(theme().panel);
        if (isPositive)
            painter.drawText(QRectF(knob - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter, QChar('X' + axis));
    }
}

} // namespace orrery
