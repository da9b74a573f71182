#include "engine/physics/dynamics/joint_rows.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::rigid {
namespace {

/// The share of its last force that a row starts from. With all of it, rows that repeat each other would pile up
/// forces that cancel.
constexpr double carriedOver = 0.95;
/// Up to this many radians of its swing in a substep, a spring loses no energy. A stiffer one is damped to stay stable.
constexpr double fastestFreeSwing = 0.5;

bool fixesPlace(RigidJoint::Role role) {
    return role != RigidJoint::Role::Motor && role != RigidJoint::Role::Spring;
}

Range limitsOf(const JointAxis& axis) {
    return {std::min(axis.limits.min, axis.limits.max), std::max(axis.limits.min, axis.limits.max)};
}

} // namespace

JointRows::JointRows(const Arena& arena, Tie& tie)
    : arena_(arena), tie_(tie), a_(arena.movers[tie.a]), b_(arena.movers[tie.b]) {}

std::array<Pose, 2> JointRows::framesAt(const Pose& a, const Pose& b) const {
    const JointDef& def = tie_.joint.def;
    return {a * Pose{def.inA.position - a_.build->mount.centre, def.inA.rotation},
            b * Pose{def.inB.position - b_.build->mount.centre, def.inB.rotation}};
}

Coordinates JointRows::coordinatesAtEnd() const {
    const auto [a, b] = framesAt(a_.end.place, b_.end.place);
    return tie_.joint.coordinatesAt(a, b);
}

double JointRows::scaleOf(std::size_t axis) const {
    return axis < 3 ? 1 : (a_.isDynamic() ? a_ : b_).build->reach;
}

void JointRows::write(Problem& problem, bool isImpact) {
    const auto [frameA, frameB] = framesAt(a_.motion.place, b_.motion.place);
    const Mat3 axes = mat3_cast(frameB.rotation);
    const Vec3 armA = frameA.position - a_.motion.place.position;
    const Vec3 armB = frameA.position - b_.motion.place.position;
    const Vec3 axleA = tie_.joint.def.form() == JointForm::Ball ? axes[2] : frameA.rotation * Vec3(0, 0, 1);
    tie_.start = tie_.joint.coordinatesAt(frameA, frameB);
    tie_.rows.clear();

    const auto first = static_cast<Index>(problem.rows.size());
    for (int axis = 0; axis < 3; ++axis)
        addAxis(problem, static_cast<std::size_t>(axis), {axes[axis], cross(armA, axes[axis]), cross(axes[axis], armB)},
                isImpact);
    const Mat3 turns(axes[0], axes[1], (axleA + axes[2]) / std::max(1 + dot(axleA, axes[2]), 0.1));
    for (int axis = 0; axis < 3; ++axis)
        addAxis(problem, static_cast<std::size_t>(axis) + 3, {Vec3(0), turns[axis], -turns[axis]}, isImpact);
    problem.blocks.push_back({a_.slot, b_.slot, first, 0, static_cast<Index>(tie_.rows.size())});
}

void JointRows::addAxis(Problem& problem, std::size_t axis, Row direction, bool isImpact) {
    const JointAxis& rules = tie_.joint.def.axes[axis];
    const double seconds = arena_.seconds;
    const double position = tie_.start[axis];
    const double mobility = Response(direction, problem.bodies[a_.slot], problem.bodies[b_.slot]).mobility;
    if (mobility == 0)
        return;
    const double now = direction.speedOf(a_.motion.velocity, b_.motion.velocity);
    const auto add = [&](Role role, double speed, double least, double most) -> Row& {
        const double force = isImpact ? 0 : tie_.joint.forces[axis][static_cast<std::size_t>(role)];
        direction.speed = speed - direction.speedOf(a_.driven(), b_.driven());
        direction.least = least;
        direction.most = most;
        direction.impulse = std::clamp(force * seconds * (role == Role::Hold ? carriedOver : 1), least, most);
        tie_.rows.add({axis, role, direction.speed});
        return problem.rows.emplace_back(direction);
    };

    if (rules.motion == JointAxis::Motion::Locked) {
        add(Role::Hold, isImpact ? now : 0, -infinity, infinity);
        return;
    }
    if (rules.isLimited()) {
        // It may use up the room that is left, and no more.
        const auto [least, most] = limitsOf(rules);
        const double lowest = -std::max(position - least, 0.0) / seconds;
        const double highest = std::max(most - position, 0.0) / seconds;
        add(Role::Lower, isImpact ? std::min(lowest, now) : lowest, 0, infinity);
        add(Role::Upper, isImpact ? std::max(highest, now) : highest, -infinity, 0);
    }
    if (const double most = rules.motorStrength * seconds; most > 0 && !rules.spring)
        add(Role::Motor, isImpact ? now : tie_.joint.motorSpeed, -most, most);
    if (axis >= 3 && tie_.friction > 0 && !isImpact)
        add(Role::Motor, 0, -tie_.friction * seconds, tie_.friction * seconds);
    if (rules.spring && !isImpact) {
        const auto [stiffness, damping] = *rules.spring;
        const double stable = fastestFreeSwing * fastestFreeSwing / (mobility * seconds * seconds);
        const double pull = -stiffness * position * seconds;
        const double drag = (damping + std::max(stiffness - stable, 0.0) * seconds) * seconds;
        if (drag * mobility > 1e-9)
            add(Role::Spring, pull / drag, -infinity, infinity).softness = 1 / drag;
        else
            add(Role::Spring, 0, pull, pull);
    }
}

double JointRows::bend(std::span<Row> rows, const Problem& problem) const {
    const Coordinates end = coordinatesAtEnd();
    const Twist& a = a_.isDynamic() ? problem.bodies[a_.slot].solved : a_.motion.velocity;
    const Twist& b = b_.isDynamic() ? problem.bodies[b_.slot].solved : b_.motion.velocity;
    double change = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& [axis, role, straight] = tie_.rows[index];
        if (!fixesPlace(role))
            continue;
        const double swerve = (end[axis] - tie_.start[axis]) / arena_.seconds - rows[index].speedOf(a, b);
        change = std::max(change, std::abs(std::exchange(rows[index].speed, straight - swerve) - (straight - swerve)) *
                                      scaleOf(axis));
    }
    return change;
}

void JointRows::straighten(std::span<Row> rows) const {
    for (std::size_t index = 0; index < rows.size(); ++index)
        rows[index].speed = tie_.rows[index].speed;
}

double JointRows::aimAtError(std::span<Row> rows) const {
    const Coordinates end = coordinatesAtEnd();
    double worst = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& [axis, role, straight] = tie_.rows[index];
        const auto [least, most] = limitsOf(tie_.joint.def.axes[axis]);
        const double way = (role == Role::Lower ? least : role == Role::Upper ? most : 0) - end[axis];
        Row& row = rows[index];
        row.impulse = row.softness = 0;
        row.speed = fixesPlace(role) ? way / arena_.seconds : 0;
        if (fixesPlace(role))
            worst = std::max(worst, std::abs(std::clamp(way, row.least, row.most)) * scaleOf(axis));
        else
            row.least = row.most = 0;
    }
    return worst;
}

void JointRows::keepForces(std::span<const Row> rows) const {
    for (std::size_t index = 0; index < rows.size(); ++index)
        tie_.joint.forces[tie_.rows[index].axis][static_cast<std::size_t>(tie_.rows[index].role)] =
            rows[index].impulse / arena_.seconds;
}

void JointRows::addImpulse(std::span<const Row> rows) const {
    for (const Row& row : rows)
        tie_.impulse += row.along * row.impulse;
}

std::array<Vec3, 2> JointRows::leverages(std::span<const Row> rows) const {
    Vec3 push(0);
    Vec3 twist(0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        push += rows[index].along * rows[index].impulse;
        if (tie_.rows[index].axis >= 3 && tie_.rows[index].role == Role::Hold)
            twist += rows[index].aboutA * rows[index].impulse;
    }
    const auto [frameA, frameB] = framesAt(a_.motion.place, b_.motion.place);
    const auto on = [&](const Mover& mover, const Pose& frame) {
        const Quat back = conjugate(mover.motion.place.rotation * mover.build->inertia.axes());
        const auto offAxes = [&](const Vec3& arm) {
            const Vec3 square = (back * arm) * (back * arm);
            return sqrt(Vec3(square.y + square.z, square.x + square.z, square.x + square.y));
        };
        return length(push) * offAxes(frame.position - mover.motion.place.position) +
               length(twist) * offAxes(frame.rotation * Vec3(0, 0, 1));
    };
    return {on(a_, frameA), on(b_, frameB)};
}

} // namespace orrery::rigid
