#include "viewer/overlays/joint_painter.h"

#include "viewer/qt_text.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <numbers>

namespace orrery {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;
/// Limits that lie more turns apart are drawn as none.
constexpr double mostTurnsDrawn = 8;

template <class PointAt>
std::vector<Vec3> sampledCurve(double from, double to, int segments, const PointAt& pointAt) {
    std::vector<Vec3> points;
    for (int index = 0; index <= segments; ++index)
        points.push_back(pointAt(std::lerp(from, to, double(index) / segments)));
    return points;
}

template <class PointAt>
std::vector<Vec3> sampledArc(double from, double to, const PointAt& pointAt) {
    return sampledCurve(from, to, 2 + static_cast<int>(36 * (to - from) / wholeTurn), pointAt);
}

} // namespace

double rimShareOf(const JointRules& rules, std::size_t turn) {
    if (rules.isConical)
        return 0.6;
    return rules.movesOnly(turn) ? 1 : 1 - 0.12 * static_cast<double>(AboutZ - turn);
}

JointPainter::JointPainter(QPainter& painter, const View& view, const JointFigure& figure, const QColor& color,
                           double pixels)
    : painter_(painter), view_(view), figure_(figure), color_(color),
      radius_(pixels * pixelAt(view, figure.onB.position)),
      detail_(std::min(pixels / 4, 7.0) * pixelAt(view, figure.onB.position)) {}

void JointPainter::paintHolding() {
    paintLinks();
    paintAxes();
    const auto pixel = view_.project(figure_.onA.position);
    if (!pixel)
        return;
    const JointRules& rules = figure_.rules;
    drawDot(painter_, *pixel, rules.isConical && !rules.isRadial ? 4.5 : 3, color_);
    if (std::ranges::all_of(rules.axes, &JointAxis::isLocked))
        painter_.drawRect(QRectF(toQt(*pixel - 4.0), toQt(*pixel + 4.0)));
}

void JointPainter::paintAxes() {
    const JointRules& rules = figure_.rules;
    if (rules.isRadial)
        return paintTether();
    for (const std::size_t slide : {AlongX, AlongY, AlongZ})
        if (!rules.axes[slide].isLocked())
            paintSlide(slide);
    const bool hasSwingLimit = rules.isConical && rules.axes[AboutX].motion != JointAxis::Motion::Free;
    if (hasSwingLimit)
        paintSwing(rules.axes[AboutX].limits.max);
    for (const std::size_t turn : {AboutX, AboutY, AboutZ}) {
        const bool isSteering = turn == AboutY && rules.axes[turn].drive.topSpeed < infinity;
        const bool isBallTwist = rules.isConical && !rules.axes[turn].isLimited();
        if (figure_.hasRim(turn) && !isSteering && !isBallTwist)
            paintTurn(turn);
    }
}

void JointPainter::paintInCrowd() {
    if (figure_.rules.isRadial)
        paintTether();
    if (const auto pixel = view_.project(figure_.onA.position))
        drawDot(painter_, *pixel, 2.5, color_);
}

void JointPainter::paintBroken() {
    paintLinks();
    painter_.setPen(QPen(color_, 2));
    for (const Pose& half : {figure_.onA, figure_.onB})
        if (const auto pixel = view_.project(half.position))
            for (const Vec2& arm : {Vec2(4, 4), Vec2(4, -4)})
                painter_.drawLine(toQt(*pixel - arm), toQt(*pixel + arm));
}

void JointPainter::stroke(std::span<const Vec3> points, double width, const QColor& color) {
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 80), width + 1.5), QPen(color, width)}) {
        painter_.setPen(pen);
        for (std::size_t index = 1; index < points.size(); ++index)
            drawSegment(painter_, view_, points[index - 1], points[index]);
    }
}

void JointPainter::fill(std::span<const Vec3> outline, double opacity) {
    QPolygonF polygon;
    for (const Vec3& point : outline)
        if (const auto pixel = view_.project(point))
            polygon << toQt(*pixel);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(faded(color_, opacity));
    painter_.drawPolygon(polygon, Qt::WindingFill);
}

Vec3 JointPainter::sideways(const Vec3& direction) const {
    const Vec3 across = cross(direction, view_.forward());
    return detail_ *
           (length(across) > 0.01 * length(direction) ? normalize(across) : view_.pose.rotation * unitAxis(0));
}

void JointPainter::paintLinks() {
    for (const auto& [anchor, body] :
         {std::pair(figure_.onA.position, figure_.bodyA), {figure_.onB.position, figure_.bodyB}}) {
        if (anchor == body)
            continue;
        stroke(anchor, body, 1);
        if (const auto pixel = view_.project(body))
            drawDot(painter_, *pixel, 2, color_);
    }
}

void JointPainter::paintTurn(std::size_t turn) {
    const JointAxis& axis = figure_.rules.axes[turn];
    const Vec3 centre = figure_.centreOf(turn);
    const auto [least, most] = axis.limits;
    const bool hasFan = axis.isLimited() && most - least <= mostTurnsDrawn * wholeTurn;
    const double radius = radius_ * rimShareOf(figure_.rules, turn) * (hasFan ? 1 : 0.45);
    const auto onRim = [&](double angle) { return figure_.onRim(turn, angle, radius); };
    if (const Vec3 pin = 2.4 * detail_ * figure_.directionOf(turn); !figure_.rules.isConical)
        stroke(centre - pin, centre + pin, 2);
    std::vector<Vec3> rim = hasFan ? sampledArc(least, most, onRim) : sampledArc(0, wholeTurn, onRim);
    if (hasFan) {
        rim.insert(rim.begin(), centre);
        rim.push_back(centre);
        fill(rim, 0.22);
    }
    stroke(rim, 1.1);
    if (const auto target = figure_.targets[turn])
        paintTarget(centre, mix(centre, onRim(*target), 1.2));
    stroke(centre, onRim(figure_.coordinates[turn]), 2);
}

void JointPainter::paintSwing(double limit) {
    const Vec3 tip = figure_.onB.position;
    const auto onRim = [&](double around) {
        return figure_.onB.apply(
            radius_ * Vec3(std::sin(limit) * std::cos(around), std::sin(limit) * std::sin(around), std::cos(limit)));
    };
    const std::vector<Vec3> rim = sampledCurve(0, wholeTurn, 32, onRim);
    painter_.setRenderHint(QPainter::Antialiasing, false); // It would show the seams.
    for (std::size_t index = 1; index < rim.size(); ++index)
        fill(std::array{tip, rim[index - 1], rim[index]}, 0.12);
    painter_.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index + 1 < rim.size(); index += 8)
        stroke(tip, rim[index], 0.8);
    stroke(rim, 1.1);
    stroke(figure_.onA.position, figure_.onA.apply({0, 0, 1.1 * radius_}), 2);
}

void JointPainter::paintSlide(std::size_t slide) {
    const JointAxis& axis = figure_.rules.axes[slide];
    const double travel = figure_.coordinates[slide];
    const double overhang = std::min(radius_, 4 * detail_);
    const double from = axis.isLimited() ? axis.limits.min : std::min(travel, 0.0) - overhang;
    const double to = axis.isLimited() ? axis.limits.max : std::max(travel, 0.0) + overhang;
    const Vec3 side = sideways(figure_.directionOf(slide));
    const auto at = [&](double along) { return figure_.onRail(slide, along); };
    stroke(at(from), at(to), axis.spring.stiffness > 0 ? 1 : 2);
    if (axis.isLimited())
        for (const double stop : {from, to})
            stroke(at(stop) - side, at(stop) + side, 2);
    if (axis.spring.stiffness > 0)
        paintCoil(at(std::min(travel, 0.0) - 0.7 * overhang), at(std::max(travel, 0.0) + 0.7 * overhang));
    if (const auto target = figure_.targets[slide])
        paintTarget(at(*target), at(*target) + 1.8 * side);
}

void JointPainter::paintTether() {
    const JointAxis& reach = figure_.rules.axes[AlongZ];
    const Vec3 from = figure_.onB.position;
    const Vec3 to = figure_.onA.position;
    if (reach.isLocked()) {
        stroke(from, to, 3.5);
    } else if (reach.isLimited()) {
        // A parabola of about the rope's length.
        const double span = distance(from, to);
        const double slack = std::max(reach.limits.max - span, 0.0);
        const double sag = std::sqrt(slack * (0.375 * span + 0.25 * slack));
        const Vec3 down = -unitAxis(1);
        const Vec3 bulge = std::abs(dot(to - from, down)) > 0.98 * span ? 0.5 * normalize(sideways(down)) : down;
        stroke(sampledCurve(0, 1, 24,
                            [&](double share) { return mix(from, to, share) + 4 * share * (1 - share) * sag * bulge; }),
               1.5);
    } else {
        stroke(from, mix(from, to, 0.15), 1.5);
        paintCoil(mix(from, to, 0.15), mix(from, to, 0.85));
        stroke(mix(from, to, 0.85), to, 1.5);
    }
    if (const auto pixel = view_.project(from))
        drawDot(painter_, *pixel, 3, color_);
}

void JointPainter::paintCoil(const Vec3& from, const Vec3& to) {
    constexpr int bends = 12;
    const Vec3 side = 0.85 * sideways(to - from);
    std::vector<Vec3> points = sampledCurve(0, 1, bends, [&](double share) { return mix(from, to, share); });
    for (std::size_t index = 1; index < bends; ++index)
        points[index] += index % 2 == 0 ? side : -side;
    stroke(points, 1.5);
}

void JointPainter::paintTarget(const Vec3& from, const Vec3& to) {
    stroke(std::array{from, to}, 1.2, overlayColors().active);
    if (const auto pixel = view_.project(to))
        drawDot(painter_, *pixel, 3, overlayColors().active);
}

} // namespace orrery
