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
/// In m/s², of a whole island. A drive without a limit exerts no more against what cannot give way.
constexpr double hardestDrive = 1e5;

bool fixesPlace(RigidJoint::Role role) {
    return role <= RigidJoint::Role::Upper;
}

} // namespace

/// The rows of one axis.
class JointRows::AxisWriter {
public:
    AxisWriter(const JointRows& joint, Problem& problem, std::size_t axis, const Row& direction, bool isImpact)
        : joint_(joint), tie_(joint.tie_), problem_(problem), rules_(joint.rules().axes[axis]),
          command_(tie_.joint.commands[axis]), direction_(direction), axis_(axis), isImpact_(isImpact),
          seconds_(joint.arena_.seconds), position_(tie_.start[axis]),
          now_(direction.speedOf(joint.a_.motion.velocity, joint.b_.motion.velocity)),
          mobility_(Response(direction, problem.bodies[joint.a_.slot], problem.bodies[joint.b_.slot]).mobility) {}

    void write(double mass) {
        if (mobility_ == 0)
            return;
        if (rules_.isLocked()) {
            add(Role::Hold, isImpact_ ? now_ : 0, -infinity, infinity);
            return;
        }
        if (rules_.isLimited())
            addLimits();
        if (tie_.leader != nobody && axis_ == joint_.rules().main)
            addGear();
        addDrive(command_.power *
                 std::min(rules_.drive.strength, hardestDrive * mass * std::max(joint_.scaleOf(axis_), 1.0)) *
                 seconds_);
        if (rules_.armature > 0)
            add(Role::Armature, now_, -infinity, infinity).softness = 1 / rules_.armature;
        if (isImpact_)
            return;
        if (const double effort = command_.effort * seconds_; effort != 0)
            add(Role::Effort, 0, effort, effort);
        if (const double most = (rules_.friction + command_.brake + (isTurn(axis_) ? tie_.limbFriction : 0)) * seconds_;
            most > 0)
            add(Role::Friction, 0, -most, most);
        if (rules_.spring.acts())
            addSpring();
    }

private:
    Row& add(Role role, double speed, double least, double most) {
        const double force = isImpact_ ? 0 : tie_.joint.forces[axis_][static_cast<std::size_t>(role)];
        Row& row = problem_.rows.emplace_back(direction_);
        row.speed = speed - row.speedOf(joint_.a_.driven(), joint_.b_.driven());
        row.least = least;
        row.most = most;
        row.impulse = std::clamp(force * seconds_ * (role == Role::Hold ? carriedOver : 1), least, most);
        tie_.rows.add({static_cast<std::uint8_t>(axis_), role, row.speed});
        return row;
    }

    /// It may use up the room that is left, and no more.
    void addLimits() {
        const double lowest = -std::max(position_ - rules_.limits.min, 0.0) / seconds_;
        const double highest = std::max(rules_.limits.max - position_, 0.0) / seconds_;
        if (lowest > -infinity)
            add(Role::Lower, isImpact_ ? std::min(lowest, now_) : lowest, 0, infinity);
        if (highest < infinity)
            add(Role::Upper, isImpact_ ? std::max(highest, now_) : highest, -infinity, 0);
    }

    void addGear() {
        const JointRows leader = joint_.leader();
        const double factor = -joint_.rules().gearing.value().ratio;
        const Row own = leader.rowAlong(leader.stance(), leader.rules().main);
        const Row lead{own.along * factor, own.aboutA * factor, own.aboutB * factor};
        const double kept = isImpact_ ? now_ + lead.speedOf(leader.a_.motion.velocity, leader.b_.motion.velocity) : 0;
        problem_.gears.push_back({static_cast<Index>(problem_.rows.size()), leader.a_.slot, leader.b_.slot, lead});
        add(Role::Gear, kept - lead.speedOf(leader.a_.driven(), leader.b_.driven()), -infinity, infinity);
    }

    void addDrive(double most) {
        const auto [strength, topSpeed, stiffness, damping] = rules_.drive;
        const auto allowed = [top = topSpeed](double speed) { return std::clamp(speed, -top, top); };
        if (command_.mode == AxisCommand::Mode::Idle || most == 0)
            return;
        if (command_.mode == AxisCommand::Mode::Motor || rules_.drive.isRigid()) {
            const double speed = command_.mode == AxisCommand::Mode::Motor ? command_.speed : tie_.approach[axis_];
            add(Role::Drive, isImpact_ ? now_ : allowed(speed), -most, most);
        } else if (!isImpact_) {
            // It goes by where the axis will be, so that no stiffness can make it unstable.
            const double way = command_.target + command_.rate * (joint_.arena_.elapsed + seconds_) - position_;
            const double drag = damping + stiffness * seconds_;
            add(Role::Drive, allowed((stiffness * way + damping * command_.speed) / drag), -most, most).softness =
                1 / (drag * seconds_);
        }
    }

    void addSpring() {
        const auto [stiffness, damping, rest] = rules_.spring;
        const double mobility = mobility_ / (1 + mobility_ * rules_.armature);
        const double stable = fastestFreeSwing * fastestFreeSwing / (mobility * seconds_ * seconds_);
        const double pull = -stiffness * (position_ - rest) * seconds_;
        const double drag = (damping + std::max(stiffness - stable, 0.0) * seconds_) * seconds_;
        if (drag * mobility > 1e-9)
            add(Role::Spring, pull / drag, -infinity, infinity).softness = 1 / drag;
        else
            add(Role::Spring, 0, pull, pull);
    }

    const JointRows& joint_;
    Tie& tie_;
    Problem& problem_;
    const JointAxis& rules_;
    const AxisCommand& command_;
    Row direction_;
    std::size_t axis_;
    bool isImpact_;
    double seconds_;
    double position_;
    double now_; // Its speed.
    double mobility_;
};

JointRows::JointRows(Arena& arena, Tie& tie)
    : arena_(arena), tie_(tie), a_(arena.movers[tie.a]), b_(arena.movers[tie.b]) {}

std::array<Pose, 2> JointRows::framesAt(const Pose& a, const Pose& b) const {
    return tie_.joint.framesAt(a, a_.build->mount, b, b_.build->mount);
}

JointRows::Stance JointRows::stance() const {
    const auto [a, b] = framesAt(a_.motion.place, b_.motion.place);
    return {a.position, {rules(), a, b, tie_.joint.def.near}};
}

Coordinates JointRows::coordinatesAtEnd() const {
    const auto [a, b] = framesAt(a_.end.place, b_.end.place);
    return JointGeometry(rules(), a, b, tie_.joint.def.near).coordinates;
}

Row JointRows::rowAlong(const Stance& stance, std::size_t axis) const {
    const Vec3& direction = stance.geometry.directions[axis];
    if (isTurn(axis))
        return {Vec3(0), direction, -direction};
    return {direction, cross(stance.anchor - a_.motion.place.position, direction),
            cross(direction, stance.anchor - b_.motion.place.position)};
}

double JointRows::scaleOf(std::size_t axis) const {
    return isTurn(axis) ? (a_.isDynamic() ? a_ : b_).build->reach : 1;
}

void JointRows::write(Problem& problem, double mass, bool isImpact) {
    const Stance now = stance();
    tie_.start = now.geometry.coordinates;
    tie_.rows.clear();
    const auto first = static_cast<Index>(problem.rows.size());
    for (std::size_t axis = 0; axis < tie_.start.size(); ++axis)
        AxisWriter(*this, problem, axis, rowAlong(now, axis), isImpact).write(mass);
    problem.blocks.push_back({a_.slot, b_.slot, first, 0, static_cast<Index>(tie_.rows.size())});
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

double JointRows::goalOf(std::size_t axis, Role role) const {
    if (role != Role::Gear)
        return role == Role::Upper ? rules().axes[axis].limits.max : rules().axes[axis].limits.min;
    const Gearing& gearing = rules().gearing.value();
    return gearing.offset + gearing.ratio * leader().coordinatesAtEnd()[leader().rules().main];
}

double JointRows::aimAtError(std::span<Row> rows) const {
    const Coordinates end = coordinatesAtEnd();
    double worst = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& [axis, role, straight] = tie_.rows[index];
        Row& row = rows[index];
        row.impulse = row.speed = 0;
        if (fixesPlace(role) || role == Role::Gear) {
            const double way = goalOf(axis, role) - end[axis];
            row.speed = way / arena_.seconds;
            worst = std::max(worst, std::abs(std::clamp(way, row.least, row.most)) * scaleOf(axis));
        } else if (role != Role::Armature) {
            row.least = row.most = row.softness = 0;
        }
    }
    return worst;
}

void JointRows::keepForces(std::span<const Row> rows) const {
    for (std::size_t index = 0; index < rows.size(); ++index)
        tie_.joint.forces[tie_.rows[index].axis][static_cast<std::size_t>(tie_.rows[index].role)] =
            rows[index].impulse / arena_.seconds;
}

void JointRows::addImpulse(std::span<const Row> rows) const {
    const auto give = [](Tie& tie, std::size_t axis, const Row& row, double impulse) {
        (isTurn(axis) ? tie.impulse.angular : tie.impulse.linear) += (isTurn(axis) ? row.aboutA : row.along) * impulse;
    };
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& [axis, role, straight] = tie_.rows[index];
        const double impulse = rows[index].impulse;
        give(tie_, axis, rows[index], impulse);
        if (role == Role::Gear || role == Role::Drive || role == Role::Effort)
            tie_.impulse.efforts[axis] += impulse;
        if (role == Role::Gear) {
            const JointRows other = leader();
            const std::size_t main = other.rules().main;
            give(other.tie_, main, other.rowAlong(other.stance(), main), -rules().gearing.value().ratio * impulse);
        }
    }
}

std::array<Vec3, 2> JointRows::leverages(std::span<const Row> rows) const {
    Vec3 push(0);
    Vec3 twist(0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        push += rows[index].along * rows[index].impulse;
        if (isTurn(tie_.rows[index].axis) && tie_.rows[index].role == Role::Hold)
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
