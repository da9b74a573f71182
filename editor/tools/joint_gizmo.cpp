#include "editor/tools/joint_gizmo.h"

#include "viewer/overlays/joint_painter.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <ranges>

namespace orrery {
namespace {

using JointPart = JointHandle::Kind;

// In pixels. Both lie outside the arrows and rings of the other gizmos.
constexpr double rimPixels = 108;
constexpr double axisPixels = 126;
constexpr double knobPixels = 6.5;
constexpr double knobReach = 12;
/// How far the knobs of a length and of travel stand beside their line, so that none hides another.
constexpr double besidePixels = 24;

} // namespace

JointGizmo::JointGizmo(const Tableau& tableau, std::size_t joint, const View& view, const JointGizmo* dragged)
    : joint_(joint), figure_(startingFigureOf(tableau, joint)), view_(view),
      pixel_(pixelAt(view, figure_.onB.position)) {
    const double reach = axisPixels * pixel_;
    const auto isSeenAt = [&](double along) { return isOnScreen(view, figure_.onRail(AlongZ, 1.05 * along)); };
    const bool isAhead = dragged ? dragged->axisLength_ > 0 : isSeenAt(reach) || !isSeenAt(-reach);
    axisLength_ = isAhead ? reach : -reach;
    const Node& node = *tableau.timeline->occurrences()[joint].node;
    for (const JointHandle& handle : handlesOf(node)) {
        const double value = valueOf(node, figure_, handle);
        const Vec3 point = pointOf(handle, value);
        if (const auto pixel = view.project(point))
            knobs_.push_back(
                {handle, point, *pixel, value, handle.isLimit() && !figure_.rules.axes[handle.axis].isLimited()});
    }
}

Vec3 JointGizmo::directionOf(const JointHandle& handle) const {
    const Vec3 axis = figure_.directionOf(AlongZ);
    if (handle.kind == JointPart::Swing)
        return cross(axis, across(axis));
    if (handle.kind != JointPart::Length)
        return handle.isLimit() ? figure_.directionOf(handle.axis) : axis;
    const Vec3 span = figure_.onA.position - figure_.onB.position;
    return length(span) > 1e-9 ? normalize(span) : -unitAxis(1);
}

Vec3 JointGizmo::across(const Vec3& direction) const {
    const Vec3 side = cross(direction, view_.forward());
    return normalize(length(side) > 0.01 ? side : cross(direction, view_.pose.rotation * unitAxis(1)));
}

Vec3 JointGizmo::pointOf(const JointHandle& handle, double value) const {
    const Vec3 anchor = figure_.onB.position;
    const Vec3 direction = directionOf(handle);
    const double radius = rimPixels * pixel_;
    switch (handle.kind) {
    case JointPart::Anchor: return anchor;
    case JointPart::Axis: return anchor + axisLength() * direction;
    case JointPart::FarEnd: return figure_.onA.position;
    case JointPart::Swing: return anchor + rotationAbout(direction, value) * (radius * figure_.directionOf(AlongZ));
    case JointPart::Least:
    case JointPart::Most:
    case JointPart::Length: break;
    }
    if (handle.isAngle())
        return figure_.onRim(handle.axis, glm::radians(value), radius * rimShareOf(figure_.rules, handle.axis));
    const double side = handle.kind == JointPart::Least ? -besidePixels : besidePixels;
    return anchor + value * direction + side * pixel_ * across(direction);
}

const JointGizmo::Knob* JointGizmo::find(const JointHandle& handle) const {
    const auto found = std::ranges::find(knobs_, handle, &Knob::handle);
    return found == knobs_.end() ? nullptr : &*found;
}

std::optional<JointHandle> JointGizmo::handleAt(const Vec2& pixel) const {
    std::optional<JointHandle> nearest;
    double least = knobReach;
    for (const Knob& knob : knobs_) {
        // Of two in one place, the earlier is drawn on top.
        if (const double gap = distance(pixel, knob.pixel); gap < least) {
            least = gap - 2;
            nearest = knob.handle;
        }
    }
    return nearest;
}

void JointGizmo::paint(QPainter& painter, const std::optional<JointHandle>& lit) const {
    const QColor plain = theme().selected;
    JointPainter(painter, view_, figure_, plain, rimPixels).paintAxes();
    for (const Knob& knob : knobs_) {
        const JointHandle& handle = knob.handle;
        const bool isBeside = handle.kind == JointPart::Length || (handle.isLimit() && !handle.isAngle());
        const Vec3 foot = figure_.onB.position + (isBeside ? knob.value : 0) * directionOf(handle);
        painter.setPen(QPen(faded(plain, 0.7), 1.2, Qt::DashLine));
        if (handle.kind == JointPart::Length)
            drawSegment(painter, view_, figure_.onB.position, foot);
        if (!knob.isOff)
            painter.setPen(QPen(handle.kind == JointPart::Axis ? theme().axes[2] : plain, 1.2));
        if (handle.kind != JointPart::FarEnd)
            drawSegment(painter, view_, foot, knob.point);
    }
    for (const Knob& knob : knobs_ | std::views::reverse) {
        const JointPart kind = knob.handle.kind;
        const bool isLit = knob.handle == lit;
        const double size = knobPixels + (isLit ? 1.5 : 0);
        const bool isPlace = kind == JointPart::Anchor || kind == JointPart::FarEnd;
        const QColor own = isPlace ? QColor(235, 238, 243) : kind == JointPart::Axis ? theme().axes[2] : plain;
        const QColor color = isLit ? QColor(255, 222, 89) : own;
        painter.setPen(knob.isOff ? QPen(color, 1.8) : QPen(QColor(0, 0, 0, 170), 1.4));
        painter.setBrush(knob.isOff ? faded(theme().panel, 0.7) : color);
        const Vec2 at = knob.pixel;
        const double tip = 1.3 * size;
        if (kind == JointPart::Axis)
            painter.drawPolygon(QPolygonF{toQt(at + Vec2(tip, 0)), toQt(at + Vec2(0, tip)), toQt(at - Vec2(tip, 0)),
                                          toQt(at - Vec2(0, tip))});
        else
            painter.drawEllipse(toQt(at), size, size);
    }
}

} // namespace orrery
