#include "engine/scene/attributes/rows.h"
#include "engine/scene/joint_kinds.h"

#include <algorithm>

namespace orrery::attr {
namespace {

using namespace shorthand;

constexpr auto customs = when<jointType, JointType::Custom>;

/// Whether any of three axes is used in one of these ways.
template <std::size_t First, AxisUse... Uses>
bool uses(const Node& node) {
    return customs(node) && std::ranges::any_of(std::span(jointAxisUses).subspan(First, 3),
                                                [&](const auto* axis) { return ((node.get(*axis) == Uses) || ...); });
}

template <std::size_t First>
bool hasLimits(const Node& node) {
    return uses<First, AxisUse::Limited>(node) ||
           (node.get(jointLimited) && uses<First, AxisUse::Servo, AxisUse::Motor>(node));
}

std::vector<std::string_view> axisUseNames() {
    return {"locked", "free", "limited", "servo", "motor"};
}

} // namespace

// clang-format off
const Attribute<AxisUse> jointAlongX({.name = "joint.along_x", .label = "Along X", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` moves along a custom joint's X axis."});
const Attribute<AxisUse> jointAlongY({.name = "joint.along_y", .label = "Along Y", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` moves along a custom joint's Y axis."});
const Attribute<AxisUse> jointAlongZ({.name = "joint.along_z", .label = "Along Z", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` moves along a custom joint's Z axis."});
const Attribute<AxisUse> jointAboutX({.name = "joint.about_x", .label = "About X", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` turns about a custom joint's X axis."});
const Attribute<AxisUse> jointAboutY({.name = "joint.about_y", .label = "About Y", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` turns about a custom joint's Y axis."});
const Attribute<AxisUse> jointAboutZ({.name = "joint.about_z", .label = "About Z", .section = "Axes", .owners = joints,
    .type = Choice, .fallback = toValue(AxisUse::Locked), .choices = axisUseNames(), .impact = geometry,
    .appliesTo = customs,
    .help = "How `joint.a` turns about a custom joint's Z axis."});
const Attribute<Vec3> jointMinOffsets({.name = "joint.min_offsets", .label = "Least offsets", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(-1), .unit = "m", .impact = geometry,
    .appliesTo = hasLimits<AlongX>,
    .help = "The lower limits along each axis that is limited, and with `joint.limited` along each that is driven."});
const Attribute<Vec3> jointMaxOffsets({.name = "joint.max_offsets", .label = "Most offsets", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(1), .unit = "m", .impact = geometry,
    .appliesTo = hasLimits<AlongX>,
    .help = "The upper limits along the same axes."});
const Attribute<Vec3> jointTargetOffsets({.name = "joint.target_offsets", .label = "Target offsets", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "m", .animatable = true, .impact = geometry,
    .appliesTo = uses<AlongX, AxisUse::Servo>,
    .help = "Where the servo along each axis goes."});
const Attribute<Vec3> jointMotorSpeeds({.name = "joint.motor_speeds", .label = "Speeds", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "m/s", .animatable = true, .impact = geometry,
    .appliesTo = uses<AlongX, AxisUse::Servo, AxisUse::Motor>,
    .help = "How fast the motor along each axis goes. A servo's damping drags it towards this."});
const Attribute<Vec3> jointMotorForces({.name = "joint.motor_forces", .label = "Forces", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(100), .range = notNegative, .unit = "N", .impact = geometry,
    .appliesTo = allOf<uses<AlongX, AxisUse::Servo, AxisUse::Motor>,
        when<jointEffortLimited, true>>,
    .help = "The most that the motor or servo along each axis exerts."});
const Attribute<Vec3> jointSlideStiffnesses({.name = "joint.slide_stiffnesses", .label = "Slide stiffness",
    .section = "Axes", .owners = joints, .type = Vector, .fallback = Vec3(0), .range = notNegative, .unit = "N/m",
    .impact = geometry, .appliesTo = uses<AlongX, AxisUse::Servo>,
    .help = "Of the servo along each axis. With neither stiffness nor damping, a servo gives no way."});
const Attribute<Vec3> jointSlideDampings({.name = "joint.slide_dampings", .label = "Slide damping", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .range = notNegative, .unit = "N·s/m", .impact = geometry,
    .appliesTo = uses<AlongX, AxisUse::Servo, AxisUse::Motor>,
    .help = "Of the motor or servo along each axis. At 0, a motor keeps its speed exactly."});
const Attribute<Vec3> jointMinAngles({.name = "joint.min_angles", .label = "Least angles", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(-45), .unit = "°", .impact = geometry,
    .appliesTo = hasLimits<AboutX>,
    .help = "The lower limits about each axis that is limited, and with `joint.limited` about each that is driven."});
const Attribute<Vec3> jointMaxAngles({.name = "joint.max_angles", .label = "Most angles", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(45), .unit = "°", .impact = geometry,
    .appliesTo = hasLimits<AboutX>,
    .help = "The upper limits about the same axes."});
const Attribute<Vec3> jointTargetAngles({.name = "joint.target_angles", .label = "Target angles", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "°", .animatable = true, .impact = geometry,
    .appliesTo = uses<AboutX, AxisUse::Servo>,
    .help = "Where the servo about each axis goes."});
const Attribute<Vec3> jointMotorSpins({.name = "joint.motor_spins", .label = "Spins", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "°/s", .animatable = true, .impact = geometry,
    .appliesTo = uses<AboutX, AxisUse::Servo, AxisUse::Motor>,
    .help = "How fast the motor about each axis goes. A servo's damping drags it towards this."});
const Attribute<Vec3> jointMotorTorques({.name = "joint.motor_torques", .label = "Torques", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(100), .range = notNegative, .unit = "N·m", .impact = geometry,
    .appliesTo = allOf<uses<AboutX, AxisUse::Servo, AxisUse::Motor>,
        when<jointEffortLimited, true>>,
    .help = "The most that the motor or servo about each axis exerts."});
const Attribute<Vec3> jointTurnStiffnesses({.name = "joint.turn_stiffnesses", .label = "Turn stiffness",
    .section = "Axes", .owners = joints, .type = Vector, .fallback = Vec3(0), .range = notNegative, .unit = "N·m/°",
    .impact = geometry, .appliesTo = uses<AboutX, AxisUse::Servo>,
    .help = "Of the servo about each axis. With neither stiffness nor damping, a servo gives no way."});
const Attribute<Vec3> jointTurnDampings({.name = "joint.turn_dampings", .label = "Turn damping", .section = "Axes",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .range = notNegative, .unit = "N·m·s/°", .impact = geometry,
    .appliesTo = uses<AboutX, AxisUse::Servo, AxisUse::Motor>,
    .help = "Of the motor or servo about each axis. At 0, a motor keeps its speed exactly."});
// clang-format on

} // namespace orrery::attr
