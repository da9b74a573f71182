#include "editor/tools/joint_drag.h"

namespace orrery {
namespace {

/// An arrow, a ring or the centre of a gizmo that moves as the knob does.
GizmoDrag wayOf(const JointGizmo& gizmo, const JointGizmo::Knob& knob, const Vec2& start) {
    const JointHandle& handle = knob.handle;
    if (!handle.isAngle() && !handle.isLimit() && handle.kind != JointHandle::Kind::Length)
        return {Gizmo(GizmoMode::Move, {knob.point}, gizmo.view()), {GizmoHandle::Kind::Centre}, start};
    const Vec3 direction = gizmo.directionOf(handle);
    const Vec3 first = normalize(cross(direction, unitAxis(std::abs(direction.x) < 0.7 ? 0 : 1)));
    const Vec3 centre = handle.isLimit() ? gizmo.figure().centreOf(handle.axis) : gizmo.figure().onB.position;
    const Pose frame{handle.isAngle() ? centre : knob.point,
                     quat_cast(Mat3(first, cross(direction, first), direction))};
    return {Gizmo(handle.isAngle() ? GizmoMode::Rotate : GizmoMode::Move, frame, gizmo.view()),
            {GizmoHandle::Kind::Axis, 2},
            start};
}

double toSteps(double value, double step) {
    return std::round(value / step) * step;
}

} // namespace

JointDrag::JointDrag(Tableau tableau, const JointGizmo& gizmo, const JointHandle& handle, const Vec2& start)
    : tableau_(std::move(tableau)), gizmo_(gizmo), knob_(*gizmo.find(handle)), start_(start),
      way_(wayOf(gizmo, knob_, start)) {}

std::optional<Result<Scene>> JointDrag::follow(const Vec2& pixel, const std::optional<SnapSteps>& snap) {
    using enum JointHandle::Kind;
    const JointHandle& handle = knob_.handle;
    const SnapSteps steps = snap.value_or(fineSteps(way_.gizmo()));
    if (handle.kind == Axis)
        return aimJoint(tableau_, gizmo_.joint(), aimAt(pixel, steps.degrees));
    const bool isPlace = handle.kind == Anchor || handle.kind == FarEnd;
    const auto change = way_.follow(pixel, isPlace ? snap : std::nullopt);
    if (!change || !isFinite(change->offset))
        return std::nullopt;
    if (isPlace)
        return moveHandle(tableau_, gizmo_.joint(), handle, change->offset);

    double value = knob_.value + dot(change->offset, way_.gizmo().direction(2));
    if (handle.isAngle()) {
        const Gizmo& ring = way_.gizmo();
        const bool isBehind = dot(knob_.point - ring.frame().position, ring.lineOfSight()) > 0;
        value += isBehind && ring.isEdgeOn(ring.direction(2)) ? -change->degrees : change->degrees;
    }
    return setHandleValue(tableau_, gizmo_.joint(), handle,
                          toSteps(value, handle.isAngle() ? steps.degrees : steps.metres));
}

/// The knob stays under the pointer, on the side of its sphere where it began. Its heading and climb are whole steps.
Vec3 JointDrag::aimAt(const Vec2& pixel, double degreesStep) const {
    const Line line = gizmo_.view().lineThrough(knob_.pixel + pixel - start_);
    const Vec3 anchor = gizmo_.figure().onB.position;
    const Vec3 aside = (line.at(dot(anchor - line.origin, line.direction)) - anchor) / std::abs(gizmo_.axisLength());
    const double depth = std::sqrt(std::max(1 - dot(aside, aside), 0.0));
    const bool isBehind = dot(knob_.point - anchor, gizmo_.view().lineThrough(knob_.pixel).direction) > 0;
    const Vec3 aim = glm::sign(gizmo_.axisLength()) * (aside + (isBehind ? depth : -depth) * line.direction);
    const double climb = glm::degrees(std::atan2(aim.y, length(Vec2(aim.x, aim.z))));
    const double heading = glm::degrees(std::atan2(aim.x, aim.z));
    return quatFromEuler({-toSteps(climb, degreesStep), toSteps(heading, degreesStep), 0}) * unitAxis(2);
}

} // namespace orrery
