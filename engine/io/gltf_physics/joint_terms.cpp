#include "engine/io/gltf_physics/joint_terms.h"

#include <bit>
#include <ranges>

namespace orrery::gltf_physics {
namespace {

Axes onlyAxis(std::size_t axis) {
    return static_cast<Axes>(1U << axis % 3);
}

void addReach(const JointAxis& reach, JointTerms& terms) {
    if (reach.motion != JointAxis::Motion::Free)
        terms.limits.push_back({Axes::XYZ, false, std::max(reach.limits.min, 0.0), reach.limits.max});
    else if (const Spring& spring = reach.spring; spring.acts())
        terms.limits.push_back({Axes::XYZ, false, spring.rest, spring.rest, spring.stiffness, spring.damping});
}

void addLimits(const JointRules& rules, std::size_t first, JointTerms& terms) {
    unsigned locked = 0;
    for (std::size_t axis = first; axis < first + 3; ++axis)
        locked |= rules.axes[axis].isLocked() ? 1U << axis % 3 : 0;
    if (locked != 0)
        terms.limits.push_back({static_cast<Axes>(locked), isTurn(first), 0, 0});
    for (std::size_t axis = first; axis < first + 3; ++axis) {
        const auto [least, most] = rules.axes[axis].limits;
        if (rules.axes[axis].isLimited())
            terms.limits.push_back(rules.isConical && axis == AboutX
                                       ? LimitTerms{Axes::XY, true, 0, most}
                                       : LimitTerms{onlyAxis(axis), isTurn(axis), least, most});
    }
}

std::optional<DriveTerms> driveOf(std::size_t axis, const JointAxis& rules, const AxisCommand& command) {
    const auto motor = [&](double strength, double speed) {
        return DriveTerms{axis, true, strength, 0, speed, 0, DriveTerms::rigidDamping};
    };
    const Drive& drive = rules.drive;
    switch (command.mode) {
    case AxisCommand::Mode::Motor: return motor(drive.strength, command.speed);
    case AxisCommand::Mode::Servo:
        if (drive.isRigid())
            return DriveTerms{
                axis, true, drive.strength, command.target, 0, DriveTerms::rigidStiffness, DriveTerms::rigidDamping};
        return DriveTerms{axis, false, drive.strength, command.target, command.speed, drive.stiffness, drive.damping};
    case AxisCommand::Mode::Idle: break;
    }
    if (rules.spring.acts())
        return DriveTerms{axis, false, infinity, rules.spring.rest, 0, rules.spring.stiffness, rules.spring.damping};
    const double friction = rules.friction + command.brake;
    return friction > 0 ? std::optional(motor(friction, 0)) : std::nullopt;
}

} // namespace

JointTerms JointTerms::of(const JointRules& rules, const JointCommands& commands) {
    JointTerms terms;
    if (rules.isRadial)
        addReach(rules.axes[AlongZ], terms);
    else
        addLimits(rules, AlongX, terms);
    addLimits(rules, AboutX, terms);
    for (std::size_t axis = rules.isRadial ? AboutX : AlongX; axis < rules.axes.size(); ++axis)
        if (const auto drive = driveOf(axis, rules.axes[axis], commands[axis]); drive && !rules.axes[axis].isLocked())
            terms.drives.push_back(*drive);
    return terms;
}

JointTerms JointTerms::reversed() const {
    JointTerms terms = *this;
    for (LimitTerms& limit : terms.limits)
        if (std::has_single_bit(static_cast<unsigned>(limit.axes)))
            std::tie(limit.min, limit.max) = std::pair(-limit.max, -limit.min);
    for (DriveTerms& drive : terms.drives) {
        drive.target = -drive.target;
        drive.speed = -drive.speed;
    }
    return terms;
}

} // namespace orrery::gltf_physics
