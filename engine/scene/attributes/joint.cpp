#include "engine/scene/attributes/joint.h"

#include "engine/scene/attributes/rows.h"
#include "engine/scene/joint_kinds.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool hinges(const Node& node) {
    return jointKindOf(node).turnsOnAxis();
}

bool travellers(const Node& node) {
    return jointKindOf(node).slidesOnAxis();
}

bool springs(const Node& node) {
    return jointKindOf(node).isSprung;
}

bool sliders(const Node& node) {
    return travellers(node) && !springs(node);
}

bool axial(const Node& node) {
    return hinges(node) || travellers(node);
}

bool drivable(const Node& node) {
    return axial(node) && !springs(node);
}

constexpr auto limited = when<jointLimited, true>;
constexpr auto motorised = when<jointMotor, true>;

std::vector<std::string_view> jointKindNames() {
    std::vector<std::string_view> names;
    for (const JointKind& kind : jointKinds)
        names.push_back(kind.name);
    return names;
}

} // namespace

// clang-format off
const Attribute<Whole> jointType({.name = "joint.type", .label = "Joint", .section = "Joint", .owners = joints,
    .type = Choice, .fallback = Whole{0}, .choices = jointKindNames(), .impact = geometry,
    .help = "Anchored at the node. A hinge turns about its Z axis; a slider and a spring move along it."});
const Attribute<NodeId> jointA({.name = "joint.a", .label = "Body", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The body that it holds. Of a shared one, the occurrence whose path has most in common with the joint's."});
const Attribute<NodeId> jointB({.name = "joint.b", .label = "Held to", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The other body. None means the world."});
const Attribute<bool> jointLimited({.name = "joint.limited", .label = "Limited", .section = "Joint", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = axial,
    .help = "Whether its angle or travel has limits. Both are 0 where the joint starts."});
const Attribute<double> jointMinAngle({.name = "joint.min_angle", .label = "Least angle", .section = "Joint",
    .owners = joints, .type = Number, .fallback = -45.0, .range = {-180, 180}, .unit = "°", .impact = geometry,
    .appliesTo = allOf<hinges, limited>,
    .help = "The lower limit of a hinge."});
const Attribute<double> jointMaxAngle({.name = "joint.max_angle", .label = "Most angle", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 45.0, .range = {-180, 180}, .unit = "°", .impact = geometry,
    .appliesTo = allOf<hinges, limited>,
    .help = "The upper limit of a hinge."});
const Attribute<double> jointMinTravel({.name = "joint.min_travel", .label = "Least travel", .section = "Joint",
    .owners = joints, .type = Number, .fallback = -1.0, .unit = "m", .impact = geometry,
    .appliesTo = allOf<travellers, limited>,
    .help = "The lower limit of a slider or spring."});
const Attribute<double> jointMaxTravel({.name = "joint.max_travel", .label = "Most travel", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 1.0, .unit = "m", .impact = geometry,
    .appliesTo = allOf<travellers, limited>,
    .help = "The upper limit of a slider or spring."});
const Attribute<bool> jointMotor({.name = "joint.motor", .label = "Motor", .section = "Joint", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = drivable,
    .help = "Whether a motor drives a hinge or slider."});
const Attribute<double> jointMotorSpin({.name = "joint.motor_spin", .label = "Spin", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 90.0, .unit = "°/s", .animatable = true, .impact = geometry,
    .appliesTo = allOf<hinges, motorised>,
    .help = "How fast a hinge's motor turns `joint.a`, anticlockwise seen from +Z."});
const Attribute<double> jointMotorTorque({.name = "joint.motor_torque", .label = "Torque", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N·m", .impact = geometry,
    .appliesTo = allOf<hinges, motorised>,
    .help = "The most that a hinge's motor exerts."});
const Attribute<double> jointMotorSpeed({.name = "joint.motor_speed", .label = "Speed", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 1.0, .unit = "m/s", .animatable = true, .impact = geometry,
    .appliesTo = allOf<sliders, motorised>,
    .help = "How fast a slider's motor moves `joint.a` along +Z."});
const Attribute<double> jointMotorForce({.name = "joint.motor_force", .label = "Force", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N", .impact = geometry,
    .appliesTo = allOf<sliders, motorised>,
    .help = "The most that a slider's motor exerts."});
const Attribute<double> jointStiffness({.name = "joint.stiffness", .label = "Stiffness", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N/m", .impact = geometry,
    .appliesTo = springs,
    .help = "How hard a spring pulls back to where it starts."});
const Attribute<double> jointDamping({.name = "joint.damping", .label = "Damping", .section = "Joint", .owners = joints,
    .type = Number, .fallback = 1.0, .range = notNegative, .unit = "N·s/m", .impact = geometry, .appliesTo = springs,
    .help = "How hard a spring resists motion."});
const Attribute<double> jointBreakForce({.name = "joint.break_force", .label = "Breaks at", .section = "Joint",
    .owners = joints, .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "N", .impact = geometry,
    .help = "It lets go for good after a step in which it carries more than this."});
const Attribute<bool> jointCollides({.name = "joint.collides", .label = "Bodies collide", .section = "Joint",
    .owners = joints, .type = Flag, .fallback = false, .impact = geometry,
    .help = "Whether its two bodies collide with each other while it holds."});
// clang-format on

} // namespace orrery::attr
