#include "engine/scene/attributes/rows.h"
#include "engine/scene/joint_kinds.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

constexpr auto sliders = when<jointType, JointType::Slider>;
constexpr auto steered = when<jointType, JointType::Wheel>;
constexpr auto pivots = when<jointType, JointType::Point, JointType::Hinge, JointType::Cone, JointType::Wheel>;
constexpr auto servos = allOf<isDrivable, when<jointServo, true>>;
constexpr auto motors = allOf<isDrivable, when<jointServo, false>, when<jointMotor, true>>;

bool powered(const Node& node) {
    return servos(node) || motors(node) || (steered(node) && node.get(jointThrottled));
}

bool hasStrength(const Node& node) {
    return powered(node) || hasDrivenAxes(node);
}

bool followers(const Node& node) {
    return isAxialJoint(node) && node.get(jointFollows) != noNode;
}

} // namespace

// clang-format off
const Attribute<bool> jointServo({.name = "joint.servo", .label = "Servo", .section = "Drive", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = isDrivable,
    .help = "Whether it is driven to a target. A servo needs no tuning, and comes before a motor."});
const Attribute<double> jointTargetAngle({.name = "joint.target_angle", .label = "Target", .section = "Drive",
    .owners = joints, .type = Number, .fallback = unsetNumber, .inherited = "starting", .unit = "°", .animatable = true,
    .impact = geometry, .appliesTo = allOf<isTurningJoint, servos>,
    .help = "Where a servo turns a hinge or wheel to."});
const Attribute<double> jointTargetTravel({.name = "joint.target_travel", .label = "Target", .section = "Drive",
    .owners = joints, .type = Number, .fallback = unsetNumber, .inherited = "starting", .unit = "m", .animatable = true,
    .impact = geometry, .appliesTo = allOf<sliders, servos>,
    .help = "Where a servo moves a slider to."});
const Attribute<bool> jointMotor({.name = "joint.motor", .label = "Motor", .section = "Drive", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = allOf<isDrivable, when<jointServo, false>>,
    .help = "Whether it is driven at a speed."});
const Attribute<double> jointMotorSpin({.name = "joint.motor_spin", .label = "Spin", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 90.0, .unit = "°/s", .animatable = true, .impact = geometry,
    .appliesTo = allOf<isTurningJoint, motors>,
    .help = "How fast a motor turns `joint.a`, anticlockwise seen from +Z."});
const Attribute<double> jointMotorSpeed({.name = "joint.motor_speed", .label = "Speed", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 1.0, .unit = "m/s", .animatable = true, .impact = geometry,
    .appliesTo = allOf<sliders, motors>,
    .help = "How fast a slider's motor moves `joint.a` along +Z."});
const Attribute<bool> jointEffortLimited({.name = "joint.effort_limited", .label = "Limited effort", .section = "Drive",
    .owners = joints, .type = Flag, .fallback = true, .impact = geometry, .appliesTo = hasStrength,
    .help = "Off, its motor or servo exerts whatever it takes."});
const Attribute<double> jointMotorTorque({.name = "joint.motor_torque", .label = "Torque", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N·m", .impact = geometry,
    .appliesTo = allOf<isTurningJoint, powered, when<jointEffortLimited, true>>,
    .help = "The most that the motor or servo of a hinge or wheel exerts."});
const Attribute<double> jointMotorForce({.name = "joint.motor_force", .label = "Force", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N", .impact = geometry,
    .appliesTo = allOf<sliders, powered, when<jointEffortLimited, true>>,
    .help = "The most that a slider's motor or servo exerts."});
const Attribute<double> jointMaxSpin({.name = "joint.max_spin", .label = "Top spin", .section = "Drive",
    .owners = joints, .type = Number, .fallback = unsetNumber, .inherited = "no limit", .range = notNegative,
    .unit = "°/s", .impact = geometry, .appliesTo = allOf<isTurningJoint, powered>,
    .help = "The fastest that a motor or servo turns it."});
const Attribute<double> jointMaxSpeed({.name = "joint.max_speed", .label = "Top speed", .section = "Drive",
    .owners = joints, .type = Number, .fallback = unsetNumber, .inherited = "no limit", .range = notNegative,
    .unit = "m/s", .impact = geometry, .appliesTo = allOf<sliders, powered>,
    .help = "The fastest that a motor or servo moves it."});
const Attribute<double> jointServoTurnStiffness({.name = "joint.servo_turn_stiffness", .label = "Stiffness",
    .section = "Drive", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m/°",
    .impact = geometry, .appliesTo = allOf<isTurningJoint, servos>,
    .help = "The torque for each degree off the target. With neither stiffness nor damping, a servo gives no way."});
const Attribute<double> jointServoTurnDamping({.name = "joint.servo_turn_damping", .label = "Damping",
    .section = "Drive", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m·s/°",
    .impact = geometry, .appliesTo = allOf<isTurningJoint, servos>,
    .help = "The torque with which a servo resists each degree a second."});
const Attribute<double> jointServoSlideStiffness({.name = "joint.servo_slide_stiffness", .label = "Stiffness",
    .section = "Drive", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N/m",
    .impact = geometry, .appliesTo = allOf<sliders, servos>,
    .help = "The force for each metre off the target. With neither stiffness nor damping, a servo gives no way."});
const Attribute<double> jointServoSlideDamping({.name = "joint.servo_slide_damping", .label = "Damping",
    .section = "Drive", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·s/m",
    .impact = geometry, .appliesTo = allOf<sliders, servos>,
    .help = "The force with which a servo resists each metre a second."});
const Attribute<double> jointAddedTorque({.name = "joint.added_torque", .label = "Added torque", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "N·m", .animatable = true, .impact = geometry,
    .appliesTo = isTurningJoint,
    .help = "Exerted on `joint.a`, and back on `joint.b`, besides any motor's or servo's."});
const Attribute<double> jointAddedForce({.name = "joint.added_force", .label = "Added force", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "N", .animatable = true, .impact = geometry,
    .appliesTo = sliders,
    .help = "Exerted on `joint.a`, and back on `joint.b`, besides any motor's or servo's."});
const Attribute<double> jointSteer({.name = "joint.steer", .label = "Steer", .section = "Drive", .owners = joints,
    .type = Number, .fallback = 0.0, .unit = "°", .animatable = true, .impact = geometry, .appliesTo = steered,
    .help = "How far a wheel is turned about its Y axis, anticlockwise seen from above."});
const Attribute<double> jointBrake({.name = "joint.brake", .label = "Brake", .section = "Drive", .owners = joints,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m", .animatable = true, .impact = geometry,
    .appliesTo = isTurningJoint,
    .help = "The most torque with which a brake holds it."});
const Attribute<bool> jointThrottled({.name = "joint.throttled", .label = "Takes throttle", .section = "Drive",
    .owners = joints, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = allOf<steered, isDrivable>,
    .help = "Whether the throttle of the vehicle `joint.b` drives a wheel, with that share of `joint.motor_torque`. "
            "Forwards is anticlockwise seen from +Z."});
const Attribute<double> jointSteerShare({.name = "joint.steer_share", .label = "Takes steering", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 0.0, .range = {-1, 1}, .impact = geometry, .appliesTo = steered,
    .help = "The share of its vehicle's steering that a wheel takes. One on the inside of a bend turns further."});
const Attribute<double> jointBrakeTorque({.name = "joint.brake_torque", .label = "Takes braking", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m", .impact = geometry,
    .appliesTo = steered,
    .help = "What a wheel brakes with while `vehicle.brake` is 1."});
const Attribute<NodeId> jointFollows({.name = "joint.follows", .label = "Follows", .section = "Drive", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .appliesTo = isAxialJoint,
    .help = "A joint that this one is geared to, in place of a motor or servo of its own. Each feels the other's "
            "load."});
const Attribute<double> jointFollowRatio({.name = "joint.follow_ratio", .label = "Ratio", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 1.0, .impact = geometry, .appliesTo = followers,
    .help = "Its degrees or metres for each degree or metre of the joint that it follows."});
const Attribute<double> jointFollowOffset({.name = "joint.follow_offset", .label = "Offset", .section = "Drive",
    .owners = joints, .type = Number, .fallback = 0.0, .impact = geometry, .appliesTo = followers,
    .help = "Its angle or travel while the joint that it follows is at 0."});
const Attribute<double> jointTurnDamping({.name = "joint.turn_damping", .label = "Damping", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m·s/°", .impact = geometry,
    .appliesTo = pivots,
    .help = "The torque with which it resists each degree a second."});
const Attribute<double> jointFrictionTorque({.name = "joint.friction_torque", .label = "Friction",
    .section = "Resistance", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m",
    .impact = geometry, .appliesTo = pivots,
    .help = "The torque that it takes to turn it."});
const Attribute<double> jointArmature({.name = "joint.armature", .label = "Armature", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "kg·m²", .impact = geometry,
    .appliesTo = pivots,
    .help = "Inertia that turns with this joint alone, as a geared motor's rotor does."});
const Attribute<double> jointTurnStiffness({.name = "joint.turn_stiffness", .label = "Stiffness",
    .section = "Resistance", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·m/°",
    .impact = geometry, .appliesTo = pivots,
    .help = "The torque with which it springs back, for each degree from its rest."});
const Attribute<double> jointRestAngle({.name = "joint.rest_angle", .label = "Rests at", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "°", .impact = geometry, .appliesTo = isTurningJoint,
    .help = "Where `joint.turn_stiffness` pulls a hinge or wheel to."});
const Attribute<double> jointSlideDamping({.name = "joint.slide_damping", .label = "Damping", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N·s/m", .impact = geometry,
    .appliesTo = sliders,
    .help = "The force with which a slider resists each metre a second."});
const Attribute<double> jointFrictionForce({.name = "joint.friction_force", .label = "Friction",
    .section = "Resistance", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N",
    .impact = geometry, .appliesTo = isSlidingJoint,
    .help = "The force that it takes to move a slider or spring."});
const Attribute<double> jointArmatureMass({.name = "joint.armature_mass", .label = "Armature", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "kg", .impact = geometry,
    .appliesTo = isSlidingJoint,
    .help = "Mass that moves with this joint alone, and has no weight."});
const Attribute<double> jointSlideStiffness({.name = "joint.slide_stiffness", .label = "Stiffness",
    .section = "Resistance", .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "N/m",
    .impact = geometry, .appliesTo = sliders,
    .help = "The force with which a slider springs back, for each metre from its rest."});
const Attribute<double> jointRestTravel({.name = "joint.rest_travel", .label = "Rests at", .section = "Resistance",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "m", .impact = geometry, .appliesTo = isSlidingJoint,
    .help = "Where its stiffness pulls a slider or spring to."});
// clang-format on

} // namespace orrery::attr
