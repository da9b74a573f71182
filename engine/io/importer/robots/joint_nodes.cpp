#include "engine/io/importer/robots/joint_nodes.h"
#include "engine/core/text.h"
#include "engine/scene/joint_kinds.h"
#include <algorithm>

namespace orrery::robots {
namespace {

void setNumber(Node& node, const Attribute<double>& attribute, double number) {
    node.set(attribute, tidied(number, attribute.range));
}

void setResistance(Node& node, const Joint& joint, const attr::AxisAttributes& own) {
    const double unit = sceneUnitsOf(joint);
    setNumber(node, own.damping, joint.damping / unit);
    setNumber(node, own.friction, joint.friction);
    setNumber(node, own.armature, joint.armature);
    setNumber(node, own.stiffness, joint.stiffness / unit);
    if (joint.stiffness > 0)
        setNumber(node, own.rest, joint.rest * unit);
}

void setDrive(Node& node, const Joint& joint, const attr::AxisAttributes& own) {
    const Actuation& drive = joint.drive;
    const double unit = sceneUnitsOf(joint);
    node.set(attr::jointServo, drive.mode == Actuation::Mode::Servo);
    node.set(attr::jointMotor, drive.mode == Actuation::Mode::Motor);
    if (drive.mode == Actuation::Mode::Motor)
        node.set(own.speed, 0.0);
    node.set(attr::jointEffortLimited, drive.strength < infinity);
    if (drive.strength < infinity)
        setNumber(node, own.strength, drive.strength);
    if (drive.topSpeed < infinity)
        setNumber(node, own.topSpeed, drive.topSpeed * unit);
    setNumber(node, own.servoStiffness, drive.stiffness / unit);
    setNumber(node, own.servoDamping, drive.damping / unit);
}

void makeAxial(Node& node, const Robot& robot, const Joint& joint) {
    node.set(attr::jointType, toValue(joint.kind == Joint::Kind::Slider ? JointType::Slider : JointType::Hinge));
    const attr::AxisAttributes& own = axisAttributesOf(node);
    const double unit = sceneUnitsOf(joint);
    const Range limits = joint.limits.value_or(Range());
    if (joint.limits) {
        node.set(attr::jointLimited, true);
        setNumber(node, own.least, limits.min * unit);
        setNumber(node, own.most, limits.max * unit);
    }
    if (joint.follows) {
        setNumber(node, attr::jointFollowRatio,
                  joint.follows->ratio * unit / sceneUnitsOf(robot.joints[joint.follows->leader]));
        setNumber(node, attr::jointFollowOffset, joint.follows->offset * unit);
    } else {
        setNumber(node, own.start, std::clamp(joint.reference, limits.min, limits.max) * unit);
    }
    setResistance(node, joint, own);
    setDrive(node, joint, own);
}

/// Its one limit is on the whole angle of its turn, which a swing and a twist of that angle each come close to.
void makeBallJoint(Node& node, const Joint& joint) {
    node.set(attr::jointType, toValue(joint.limits ? JointType::Cone : JointType::Point));
    setResistance(node, joint, attr::ofTurn);
    if (!joint.limits)
        return;
    const double most = glm::degrees(joint.limits->max);
    setNumber(node, attr::jointSwingLimit, most);
    node.set(attr::jointLimited, true);
    setNumber(node, attr::jointMinAngle, -most);
    setNumber(node, attr::jointMaxAngle, most);
}

void makePlanar(Node& node, const Joint& joint) {
    node.set(attr::jointType, toValue(JointType::Custom));
    for (const auto* axis : {&attr::jointAlongX, &attr::jointAlongY, &attr::jointAboutZ})
        node.set(*axis, toValue(AxisUse::Servo));
    node.set(attr::jointEffortLimited, joint.drive.strength < infinity);
    if (joint.drive.strength < infinity)
        for (const auto* strengths : {&attr::jointMotorForces, &attr::jointMotorTorques})
            node.set(*strengths, Vec3(joint.drive.strength));
}

void makeFloating(Node& node) {
    node.set(attr::jointType, toValue(JointType::Custom));
    for (const auto* axis : attr::jointAxisUses)
        node.set(*axis, toValue(AxisUse::Free));
}

} // namespace

Node nodeOf(const Robot& robot, const Joint& joint) {
    Node node(joint.name, NodeType::Joint);
    switch (joint.kind) {
    case Joint::Kind::Fixed: break;
    case Joint::Kind::Hinge:
    case Joint::Kind::Slider: makeAxial(node, robot, joint); break;
    case Joint::Kind::Ball: makeBallJoint(node, joint); break;
    case Joint::Kind::Planar: makePlanar(node, joint); break;
    case Joint::Kind::Floating: makeFloating(node); break;
    }
    return node;
}

double sceneUnitsOf(const Joint& joint) {
    return joint.kind == Joint::Kind::Slider ? 1 : glm::degrees(1.0);
}

double tidied(double number, const Range& range) {
    return std::clamp(parseNumber(fmt::format("{:.12g}", number)).value_or(0), range.min, range.max) + 0.0;
}

} // namespace orrery::robots
