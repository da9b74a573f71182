#include "engine/plan/joint_rules.h"

#include "engine/scene/joint_kinds.h"

#include <algorithm>
#include <numbers>

namespace orrery {
namespace {

using AxisMotion = JointAxis::Motion;

/// In degrees a second. A wheel that is told to steer at once would otherwise fling its car about.
constexpr double fastestSteering = 360;

void limit(JointAxis& axis, double least, double most) {
    axis.motion = AxisMotion::Limited;
    axis.limits = {std::min(least, most), std::max(least, most)};
}

double strengthOf(const Node& joint, double stated) {
    return joint.get(attr::jointEffortLimited) ? stated : infinity;
}

void addLimits(const Node& joint, JointAxes& axes, std::size_t axis) {
    const attr::AxisAttributes& own = isTurn(axis) ? attr::ofTurn : attr::ofSlide;
    if (joint.get(attr::jointLimited))
        limit(axes[axis], joint.get(own.least) * unitOf(axis), joint.get(own.most) * unitOf(axis));
}

void addResistance(const Node& joint, JointAxes& axes, std::size_t axis) {
    const attr::AxisAttributes& own = isTurn(axis) ? attr::ofTurn : attr::ofSlide;
    const double unit = unitOf(axis);
    axes[axis].spring = {joint.get(own.stiffness) / unit, joint.get(own.damping) / unit,
                         isAxialJoint(joint) ? joint.get(own.rest) * unit : 0};
    axes[axis].friction = joint.get(own.friction);
    axes[axis].armature = joint.get(own.armature);
}

/// Whether or not it is on, since a script may switch it.
void addDrive(const Node& joint, JointAxes& axes, std::size_t axis) {
    const attr::AxisAttributes& own = axisAttributesOf(joint);
    const double unit = unitOf(axis);
    if (isDrivable(joint))
        axes[axis].drive = {strengthOf(joint, joint.get(own.strength)), joint.get(own.topSpeed) * unit,
                            joint.get(own.servoStiffness) / unit, joint.get(own.servoDamping) / unit};
}

void makeBall(const Node& joint, JointRules& rules) {
    rules.isConical = true;
    for (const std::size_t axis : {AboutX, AboutY, AboutZ})
        addResistance(joint, rules.axes, axis);
    if (joint.get(attr::jointType) != JointType::Cone)
        return;
    addLimits(joint, rules.axes, AboutZ);
    if (const double swing = glm::radians(joint.get(attr::jointSwingLimit)); swing > 0)
        limit(rules.axes[AboutX], -infinity, swing);
    else
        rules.axes[AboutX] = rules.axes[AboutY] = {};
}

void makeTether(const Node& joint, JointRules& rules) {
    const double length = joint.get(attr::jointLength);
    JointAxis& reach = rules.axes[rules.main = AlongZ];
    rules.isRadial = rules.isConical = true;
    switch (joint.get(attr::jointTether)) {
    case Tether::Rope: {
        const double least = joint.get(attr::jointMinLength);
        limit(reach, least > 0 ? std::min(least, length) : -infinity, length);
        break;
    }
    case Tether::Rod: reach = {AxisMotion::Locked, {length, length}}; break;
    case Tether::Spring: reach.spring = {joint.get(attr::jointStiffness), joint.get(attr::jointDamping), length}; break;
    }
    if (length == 0 && reach.motion != AxisMotion::Free) { // A distance of zero has no direction.
        rules.isRadial = false;
        std::fill_n(rules.axes.begin(), 3, JointAxis());
    }
}

void makeWheel(const Node& joint, JointRules& rules) {
    addResistance(joint, rules.axes, AboutZ);
    addDrive(joint, rules.axes, AboutZ);
    rules.axes[AboutY].drive = {infinity, glm::radians(fastestSteering)};
    const double pace = 2 * std::numbers::pi * joint.get(attr::jointSuspensionHz);
    rules.axes[AlongY].spring = {pace * pace, 2 * pace * joint.get(attr::jointSuspensionDamping)};
    addLimits(joint, rules.axes, AlongY);
    if (pace == 0)
        rules.axes[AlongY] = {};
}

JointAxis customAxisOf(const Node& joint, std::size_t axis) {
    const AxisUse use = joint.get(*attr::jointAxisUses[axis]);
    const double unit = unitOf(axis);
    const auto part = [&](const Attribute<Vec3>& along, const Attribute<Vec3>& about) {
        return joint.get(isTurn(axis) ? about : along)[static_cast<int>(axis % 3)];
    };
    JointAxis rules{use == AxisUse::Locked ? AxisMotion::Locked : AxisMotion::Free};
    if (use == AxisUse::Limited || (use >= AxisUse::Servo && joint.get(attr::jointLimited)))
        limit(rules, part(attr::jointMinOffsets, attr::jointMinAngles) * unit,
              part(attr::jointMaxOffsets, attr::jointMaxAngles) * unit);
    if (use >= AxisUse::Servo)
        rules.drive = {strengthOf(joint, part(attr::jointMotorForces, attr::jointMotorTorques)), infinity,
                       use == AxisUse::Servo ? part(attr::jointSlideStiffnesses, attr::jointTurnStiffnesses) / unit : 0,
                       part(attr::jointSlideDampings, attr::jointTurnDampings) / unit};
    return rules;
}

/// Its main axis is the first that is driven, or else the first that moves.
void makeCustom(const Node& joint, JointRules& rules) {
    for (std::size_t axis = 0; axis < rules.axes.size(); ++axis)
        rules.axes[axis] = customAxisOf(joint, axis);
    const auto rank = [](const JointAxis& axis) { return axis.drive.strength > 0 ? 0 : axis.isLocked() ? 2 : 1; };
    rules.main = static_cast<std::size_t>(std::ranges::min_element(rules.axes, {}, rank) - rules.axes.begin());
}

} // namespace

double unitOf(std::size_t axis) {
    return isTurn(axis) ? glm::radians(1.0) : 1;
}

JointRules rulesOf(const Node& joint) {
    const JointKind& kind = jointKindOf(joint);
    JointRules rules{.main = isSlidingJoint(joint) ? AlongZ : AboutZ, .collides = joint.get(attr::jointCollides)};
    for (std::size_t axis = 0; axis < rules.axes.size(); ++axis)
        if (includes(isTurn(axis) ? kind.turns : kind.slides, static_cast<int>(axis % 3)))
            rules.axes[axis].motion = AxisMotion::Free;

    switch (kind.type) {
    case JointType::Fixed: break;
    case JointType::Point:
    case JointType::Cone: makeBall(joint, rules); break;
    case JointType::Hinge:
    case JointType::Slider:
    case JointType::Spring:
        addLimits(joint, rules.axes, rules.main);
        addResistance(joint, rules.axes, rules.main);
        addDrive(joint, rules.axes, rules.main);
        if (kind.type == JointType::Spring)
            rules.axes[AlongZ].spring = {joint.get(attr::jointStiffness), joint.get(attr::jointDamping),
                                         joint.get(attr::jointRestTravel)};
        break;
    case JointType::Distance: makeTether(joint, rules); break;
    case JointType::Wheel: makeWheel(joint, rules); break;
    case JointType::Custom: makeCustom(joint, rules); break;
    }
    return rules;
}

std::array<AxisCommand::Mode, 6> modesOf(const Node& joint) {
    using enum AxisCommand::Mode;
    std::array<AxisCommand::Mode, 6> modes{};
    if (joint.get(attr::jointType) == JointType::Wheel)
        modes[AboutY] = Servo;
    for (std::size_t axis = 0; axis < modes.size() && hasDrivenAxes(joint); ++axis) {
        const AxisUse use = joint.get(*attr::jointAxisUses[axis]);
        // A motor with damping is a servo without stiffness.
        if (use >= AxisUse::Servo)
            modes[axis] = use == AxisUse::Motor && customAxisOf(joint, axis).drive.isRigid() ? Motor : Servo;
    }
    return modes;
}

} // namespace orrery
