#include "engine/capture/nodes/joint_node.h"

#include "engine/capture/nodes/draft.h"
#include "engine/physics/joint_geometry.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/joint_kinds.h"

#include <numbers>

namespace orrery::captured {
namespace {

using Drive = AxisInfo::Drive;

/// Stands for a limit that is not there, in degrees or metres.
constexpr double noLimit = 1e6;

JointType typeOf(JointInfo::Kind kind) {
    using enum JointInfo::Kind;
    switch (kind) {
    case Fixed: return JointType::Fixed;
    case Ball: return JointType::Point;
    case Hinge: return JointType::Hinge;
    case Slider: return JointType::Slider;
    case Cone: return JointType::Cone;
    case Distance: return JointType::Distance;
    case Custom:
    case Other: break;
    }
    return JointType::Custom;
}

Range limitsOf(const AxisInfo& axis, std::size_t number) {
    if (!axis.isLimited())
        return {-noLimit, noLimit};
    return {std::clamp(axis.least / unitOf(number), -noLimit, noLimit),
            std::clamp(axis.most / unitOf(number), -noLimit, noLimit)};
}

void setLimitsAndResistance(Node& node, const AxisInfo& axis, std::size_t number) {
    const attr::AxisAttributes& own = isTurn(number) ? attr::ofTurn : attr::ofSlide;
    const double unit = unitOf(number);
    if (axis.isLimited() && node.get(attr::jointType) != JointType::Point) {
        node.set(attr::jointLimited, true);
        setWithin(node, own.least, limitsOf(axis, number).min);
        setWithin(node, own.most, limitsOf(axis, number).max);
    }
    setWithin(node, own.stiffness, axis.stiffness * unit);
    setWithin(node, own.rest, axis.rest / unit);
    setWithin(node, own.damping, axis.damping * unit);
    setWithin(node, own.friction, axis.friction);
    setWithin(node, own.armature, axis.armature);
}

void setDrive(Node& node, const AxisInfo& axis, std::size_t number) {
    const attr::AxisAttributes& own = axisAttributesOf(node);
    const double unit = unitOf(number);
    switch (axis.drive) {
    case Drive::None: return;
    case Drive::Effort: return setWithin(node, own.effort, axis.target);
    case Drive::Motor:
        node.set(attr::jointMotor, true);
        setWithin(node, own.speed, axis.target / unit);
        break;
    case Drive::Servo:
        node.set(attr::jointServo, true);
        setWithin(node, own.target, axis.target / unit);
        setWithin(node, own.servoStiffness, axis.gain * unit);
        setWithin(node, own.servoDamping, axis.drag * unit);
        break;
    }
    if (axis.strength < Range().max)
        setWithin(node, own.strength, axis.strength);
    else
        node.set(attr::jointEffortLimited, false);
}

void setTether(Node& node, const AxisInfo& reach, const JointInfo& joint) {
    setWithin(node, attr::jointAttachment, joint.inA.position);
    if (reach.stiffness > 0 && reach.least < reach.most) {
        node.set(attr::jointTether, toValue(Tether::Spring));
        setWithin(node, attr::jointLength, reach.rest);
        setWithin(node, attr::jointStiffness, reach.stiffness);
        setWithin(node, attr::jointDamping, reach.damping);
        return;
    }
    node.set(attr::jointTether, toValue(reach.least == reach.most ? Tether::Rod : Tether::Rope));
    setWithin(node, attr::jointLength, std::min(reach.most, noLimit));
    setWithin(node, attr::jointMinLength, reach.least);
}

/// An axis of a custom joint has no spring of its own, and a servo that is not rigid is the same thing.
void setCustomAxis(Node& node, AxisInfo axis, std::size_t number) {
    const auto setPart = [&](const Attribute<Vec3>& along, const Attribute<Vec3>& about, double value) {
        const Attribute<Vec3>& attribute = isTurn(number) ? about : along;
        Vec3 parts = node.get(attribute);
        parts[static_cast<int>(number % 3)] = value;
        setWithin(node, attribute, parts);
    };
    if (axis.least == 0 && axis.most == 0)
        return;
    if (axis.drive == Drive::None && axis.stiffness > 0)
        axis = {axis.least, axis.most, Drive::Servo, axis.rest, infinity, axis.stiffness, axis.damping};
    const double unit = unitOf(number);
    AxisUse use = axis.isLimited() ? AxisUse::Limited : AxisUse::Free;
    setPart(attr::jointMinOffsets, attr::jointMinAngles, limitsOf(axis, number).min);
    setPart(attr::jointMaxOffsets, attr::jointMaxAngles, limitsOf(axis, number).max);
    if (axis.drive == Drive::Motor) {
        use = AxisUse::Motor;
        setPart(attr::jointMotorSpeeds, attr::jointMotorSpins, axis.target / unit);
    } else if (axis.drive == Drive::Servo) {
        use = AxisUse::Servo;
        setPart(attr::jointTargetOffsets, attr::jointTargetAngles, axis.target / unit);
        setPart(attr::jointSlideStiffnesses, attr::jointTurnStiffnesses, axis.gain * unit);
        setPart(attr::jointSlideDampings, attr::jointTurnDampings, axis.drag * unit);
    }
    if (use >= AxisUse::Servo) {
        setPart(attr::jointMotorForces, attr::jointMotorTorques, axis.strength);
        node.set(attr::jointLimited, node.get(attr::jointLimited) || axis.isLimited());
    }
    node.set(*attr::jointAxisUses[number], toValue(use));
}

void dropWholeTurns(AxisInfo& axis, double angle, const Pose& offset) {
    constexpr double turn = 2 * std::numbers::pi;
    const double wrapped = JointGeometry({}, offset, {}).coordinates[AboutZ];
    if (std::isnan(angle))
        angle = axis.most - axis.least < turn ? (axis.least + axis.most) / 2 : wrapped;
    const double lost = std::round((angle - wrapped) / turn) * turn;
    for (double* coordinate : {&axis.least, &axis.most, &axis.rest})
        *coordinate -= lost;
    axis.target -= axis.drive == Drive::Servo ? lost : 0;
}

} // namespace

Node jointNodeOf(const JointInfo& joint, const JointStart& start) {
    using enum JointInfo::Kind;
    Node node(joint.name, NodeType::Joint);
    node.set(attr::captureId, std::int64_t{joint.id});
    node.set(attr::jointType, toValue(typeOf(joint.kind)));
    if (node.name.empty())
        node.name = fmt::format("{} {}", joint.kind == Other ? "Joint" : jointKindOf(node).label, joint.id);
    node.set(attr::jointCollides, joint.collides);
    if (joint.breakForce < Range().max)
        setWithin(node, attr::jointBreakForce, joint.breakForce);
    setPose(node, joint.inB);
    const Pose offset = (start.b * joint.inB).inverse() * start.a * joint.inA;
    if (joint.kind != Distance) {
        setWithin(node, attr::jointStartOffset, offset.position);
        node.set(attr::jointStartRotation, offset.rotation);
    }

    const std::size_t main = joint.mainAxis();
    auto axes = joint.axes;
    AxisInfo axis = axes[main].value_or(AxisInfo());
    axis.target = start.target;
    if (start.angle && joint.kind == Hinge)
        dropWholeTurns(axis, *start.angle, offset);
    switch (joint.kind) {
    case Fixed: break;
    case Cone:
        setWithin(node, attr::jointSwingLimit, glm::degrees(axes[AboutX].value_or(AxisInfo()).most));
        [[fallthrough]];
    case Ball: setLimitsAndResistance(node, axis, main); break;
    case Hinge:
    case Slider:
        setLimitsAndResistance(node, axis, main);
        setDrive(node, axis, main);
        break;
    case Distance: setTether(node, axis, joint); break;
    case Other: axes.fill(AxisInfo()); [[fallthrough]];
    case Custom:
        for (std::size_t number = 0; number < axes.size(); ++number)
            if (const auto& own = axes[number])
                setCustomAxis(node, number == main && joint.kind == Custom ? axis : *own, number);
        break;
    }
    return node;
}

} // namespace orrery::captured
