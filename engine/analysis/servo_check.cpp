#include "engine/analysis/servo_check.h"

#include "engine/analysis/pressing.h"
#include "engine/core/text.h"
#include "engine/plan/joint_rules.h"

#include <utility>

namespace orrery {
namespace {

constexpr double longestStrain = 0.25; // Seconds.

/// A degree or a millimetre.
double servoToleranceOf(std::size_t axis) {
    return isTurn(axis) ? unitOf(axis) : 0.001;
}

/// With damping alone, it only keeps a speed.
bool canFallShort(const Drive& drive) {
    return drive.strength < infinity && (drive.isRigid() || drive.stiffness > 0);
}

Finding weakServo(const WorldWalk& walk, std::size_t joint, std::size_t axis, double off) {
    const WorldJoint& def = walk.def().joints[joint];
    const bool turns = isTurn(axis);
    const bool isOnlyServo = def.controls.driven == axis;
    const std::string where = isOnlyServo ? "" : fmt::format(" {} {}", turns ? "about" : "along", "XYZ"[axis % 3]);
    const std::string distance = turns ? formatNumber(glm::degrees(off), 1) + "°" : formatLength(off);
    return {.kind = ProblemKind::WeakServo,
            .subject = joint,
            .step = walk.step(),
            .cause =
                fmt::format("is too weak: its servo{} stays at its limit of {} {}, and is {} off its target", where,
                            formatNumber(def.rules.axes[axis].drive.strength), turns ? "N·m" : "N", distance),
            .remedy = fmt::format("raise joint.motor_{}{}, lighten its load, or move its target more slowly",
                                  turns ? "torque" : "force", isOnlyServo ? "" : "s")};
}

} // namespace

void ServoCheck::check(const WorldWalk& walk, Findings& findings) {
    const WorldDef& def = walk.def();
    const auto isDynamic = [&](std::size_t body) { return body != noIndex && walk.typeOf(body) == BodyType::Dynamic; };
    for (std::size_t index = 0; index < def.joints.size(); ++index) {
        const WorldJoint& joint = def.joints[index];
        const bool hasServo =
            joint.controls.hasServo || std::ranges::count(joint.controls.modes, AxisCommand::Mode::Servo) > 0;
        if (!hasServo || !walk.holds(index) || walk.step() == joint.life.first ||
            !(isDynamic(joint.a) || isDynamic(joint.b)) || findings.has(ProblemKind::WeakServo, index))
            continue;
        const JointCommands commands = joint.controls.commandsFor(def.timeOf(walk.step() - 1), def.timeOf(walk.step()));
        for (std::size_t axis = 0; axis < commands.size(); ++axis)
            if (commands[axis].mode == AxisCommand::Mode::Servo && canFallShort(joint.rules.axes[axis].drive))
                follow(walk, index, axis, commands[axis], findings);
    }
}

void ServoCheck::follow(const WorldWalk& walk, std::size_t joint, std::size_t axis, const AxisCommand& command,
                        Findings& findings) {
    const JointAxis& rules = walk.def().joints[joint].rules.axes[axis];
    const JointState state = walk.recording().jointAt(static_cast<double>(walk.step()), joint);
    const double seconds = walk.def().timeOf(1);
    const double asked = command.target + command.rate * seconds;
    const double target = rules.isLimited() ? std::clamp(asked, rules.limits.min, rules.limits.max) : asked;
    const double coordinate = state.coordinates[axis];
    const double speed = state.speeds[axis];

    Watch& watch = watches_[{joint, axis}];
    if (std::exchange(watch.step, walk.step()) != walk.step() - 1)
        watch = {.step = walk.step(), .target = target, .speed = speed};
    const double rate = (target - std::exchange(watch.target, target)) / seconds;
    const double acceleration = (speed - std::exchange(watch.speed, speed)) / seconds;
    const bool isFollowing = std::exchange(watch.rate, rate) != 0 && rate != 0;

    const double tolerance = servoToleranceOf(axis);
    const double off = std::abs(target - coordinate);
    const double towards = target < coordinate ? -1 : 1;
    const double effort = state.efforts[axis] - command.effort;
    if (watch.strain == 0)
        watch.strainedFrom = coordinate;
    if (!(std::abs(effort) >= 0.99 * rules.drive.strength)) { // A capture may not know it.
        watch.strain = std::max(watch.strain - seconds, 0.0);
        return;
    }
    // One that is still turning back towards a resting target is on its way too.
    const double least = tolerance / 10;
    const bool gainsGround = towards * (speed - rate) > least || (!isFollowing && towards * acceleration > least);
    if (off <= tolerance || gainsGround || (watch.strain += seconds) < longestStrain)
        return;
    if (watch.pressesAt && std::abs(coordinate - *watch.pressesAt) <= tolerance)
        return;

    const Pressed pressed = whatIsPressed(walk, replay_.at(walk.recording(), walk.step()), joint, axis, effort);
    // A leg that buckles presses on the floor too.
    const bool givesWay = towards * (watch.strainedFrom - coordinate) > tolerance;
    if (pressed == Pressed::Mechanism || (pressed == Pressed::Scenery && !givesWay))
        watch.pressesAt = coordinate;
    else
        findings.add(weakServo(walk, joint, axis, off));
}

} // namespace orrery
