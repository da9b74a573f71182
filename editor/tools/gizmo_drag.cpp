#include "editor/tools/gizmo_drag.h"

#include "engine/core/text.h"

namespace orrery {
namespace {

using Kind = GizmoHandle::Kind;

constexpr double smallestFactor = 0.01;

double snapped(double value, double step) {
    return std::round(value / step) * step;
}

} // namespace

SnapSteps fineSteps(const Gizmo& gizmo) {
    return {std::pow(10, std::floor(std::log10(gizmo.armLength() / 80))), 0.1, 0.01};
}

std::optional<GizmoChange> GizmoDrag::follow(const Vec2& pixel, const std::optional<SnapSteps>& snap) {
    const SnapSteps steps = snap.value_or(fineSteps(gizmo_));
    std::optional<GizmoChange> change;
    if (gizmo_.mode() == GizmoMode::Move)
        change = move(pixel, steps.metres);
    else if (gizmo_.mode() == GizmoMode::Rotate)
        change = rotate(pixel, steps.degrees);
    else
        change = scale(pixel, steps.factor);
    last_ = pixel;
    return change;
}

/// From the gizmo's centre.
std::optional<Vec3> GizmoDrag::onPlane(const Vec2& pixel, const Vec3& normal) const {
    const Line line = gizmo_.view().lineThrough(pixel);
    const double approach = dot(line.direction, normal);
    const double along = dot(gizmo_.frame().position - line.origin, normal) / approach;
    if (std::abs(approach) < 1e-3 || (along < 0 && !gizmo_.view().orthographic))
        return std::nullopt;
    return line.at(along) - gizmo_.frame().position;
}

std::optional<GizmoChange> GizmoDrag::move(const Vec2& pixel, double step) const {
    const Vec3 axis = gizmo_.direction(handle_.axis);
    Vec3 normal = handle_.kind == Kind::Plane ? axis : gizmo_.view().forward();
    if (handle_.kind == Kind::Axis)
        normal = normalize(gizmo_.lineOfSight() - axis * dot(axis, gizmo_.lineOfSight()));
    const auto from = onPlane(start_, normal);
    const auto to = onPlane(pixel, normal);
    if (!from || !to)
        return std::nullopt;
    Vec3 local = conjugate(gizmo_.frame().rotation) * (*to - *from);
    for (int index = 0; index < 3; ++index)
        local[index] = handle_.kind != Kind::Axis || index == handle_.axis ? snapped(local[index], step) : 0;
    return GizmoChange{
        .offset = gizmo_.frame().rotation * local,
        .readout = (handle_.kind == Kind::Axis ? formatNumber(local[handle_.axis]) : formatVector(local)) + " m"};
}

std::optional<GizmoChange> GizmoDrag::rotate(const Vec2& pixel, double step) {
    const Vec3 axis = handle_.kind == Kind::Centre ? -gizmo_.lineOfSight() : gizmo_.direction(handle_.axis);
    if (gizmo_.isEdgeOn(axis)) {
        // Seen edge-on, the near side of the ring follows the pointer.
        const Vec3 tangent = conjugate(gizmo_.view().pose.rotation) * normalize(cross(gizmo_.lineOfSight(), axis));
        turned_ = 0.8 * dot(pixel - start_, Vec2(tangent.x, -tangent.y));
    } else {
        const auto from = onPlane(last_, axis);
        const auto to = onPlane(pixel, axis);
        if (!from || !to)
            return std::nullopt;
        turned_ += glm::degrees(std::atan2(dot(cross(*from, *to), axis), dot(*from, *to)));
    }
    const double degrees = snapped(turned_, step);
    return GizmoChange{.axis = axis, .degrees = degrees, .readout = formatNumber(degrees) + "°"};
}

GizmoChange GizmoDrag::scale(const Vec2& pixel, double step) const {
    const Vec2 arm = handle_.kind == Kind::Centre ? Vec2(60, -60) : start_ - gizmo_.centre();
    const double factor = std::max(1 + snapped(dot(pixel - start_, arm) / dot(arm, arm), step), smallestFactor);
    Vec3 factors(handle_.kind == Kind::Axis ? 1 : factor);
    if (handle_.kind != Kind::Centre)
        factors[handle_.axis] = handle_.kind == Kind::Axis ? factor : 1;
    return {.factors = factors, .readout = "× " + formatNumber(factor)};
}

} // namespace orrery
