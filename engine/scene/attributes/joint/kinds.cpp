#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/rows.h"
#include "engine/scene/joint_kinds.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

constexpr auto limited = when<jointLimited, true>;
constexpr auto twists = when<jointType, JointType::Hinge, JointType::Cone>;
constexpr auto travels = when<jointType, JointType::Slider, JointType::Spring, JointType::Wheel>;
constexpr auto distances = when<jointType, JointType::Distance>;
constexpr auto wheels = when<jointType, JointType::Wheel>;

bool canBeLimited(const Node& node) {
    return twists(node) || travels(node) || hasDrivenAxes(node);
}

bool springs(const Node& node) {
    return node.get(jointType) == JointType::Spring || (distances(node) && node.get(jointTether) == Tether::Spring);
}

bool hasTwoFrames(const Node& node) {
    return !distances(node);
}

std::vector<std::string_view> jointKindNames() {
    std::vector<std::string_view> names;
    for (const JointKind& kind : jointKinds)
        names.push_back(kind.name);
    return names;
}

} // namespace

// clang-format off
const Attribute<JointType> jointType({.name = "joint.type", .label = "Joint", .section = "Joint", .owners = joints,
    .type = Choice, .fallback = toValue(JointType::Fixed), .choices = jointKindNames(), .impact = geometry,
    .help = "Anchored at the node. A hinge and a wheel turn about its Z axis, a slider and a spring move along it, "
            "and a cone opens around it."});
const Attribute<NodeId> jointA({.name = "joint.a", .label = "Body", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The body that it holds. Of a shared one, the occurrence whose path has most in common with the "
            "joint's."});
const Attribute<NodeId> jointB({.name = "joint.b", .label = "Held to", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The other body. None means the world."});
const Attribute<double> jointAngle({.name = "joint.angle", .label = "Start angle", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "°", .animatable = true, .impact = geometry,
    .appliesTo = isTurningJoint,
    .help = "Where a hinge or wheel starts. It poses `joint.a`, with all that hangs from it. At a time it is "
            "simulated, and counts whole turns."});
const Attribute<double> jointTravel({.name = "joint.travel", .label = "Start travel", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 0.0, .unit = "m", .animatable = true, .impact = geometry,
    .appliesTo = isSlidingJoint,
    .help = "Where a slider or spring starts. It poses `joint.a`, with all that hangs from it. At a time it is "
            "simulated."});
const Attribute<double> jointSwingLimit({.name = "joint.swing_limit", .label = "Swing limit", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 45.0, .range = {0, 179}, .unit = "°", .impact = geometry,
    .appliesTo = when<jointType, JointType::Cone>,
    .help = "How far a cone's Z axis may lean in any direction."});
const Attribute<bool> jointLimited({.name = "joint.limited", .label = "Limited", .section = "Joint", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = canBeLimited,
    .help = "Whether its angle, twist or travel has limits."});
const Attribute<double> jointMinAngle({.name = "joint.min_angle", .label = "Least angle", .section = "Joint",
    .owners = joints, .type = Number, .fallback = -45.0, .unit = "°", .impact = geometry,
    .appliesTo = allOf<twists, limited>,
    .help = "The lower limit of a hinge, or of a cone's twist."});
const Attribute<double> jointMaxAngle({.name = "joint.max_angle", .label = "Most angle", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 45.0, .unit = "°", .impact = geometry,
    .appliesTo = allOf<twists, limited>,
    .help = "The upper limit of a hinge, or of a cone's twist."});
const Attribute<double> jointMinTravel({.name = "joint.min_travel", .label = "Least travel", .section = "Joint",
    .owners = joints, .type = Number, .fallback = -1.0, .unit = "m", .impact = geometry,
    .appliesTo = allOf<travels, limited>,
    .help = "The lower limit of a slider, a spring or a wheel's suspension."});
const Attribute<double> jointMaxTravel({.name = "joint.max_travel", .label = "Most travel", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 1.0, .unit = "m", .impact = geometry,
    .appliesTo = allOf<travels, limited>,
    .help = "The upper limit of a slider, a spring or a wheel's suspension."});
const Attribute<Tether> jointTether({.name = "joint.tether", .label = "Tether", .section = "Joint", .owners = joints,
    .type = Choice, .fallback = toValue(Tether::Rope), .choices = {"rope", "rod", "spring"}, .impact = geometry,
    .appliesTo = distances,
    .help = "A rope keeps a distance joint's ends from parting, a rod holds their distance, and a spring pulls "
            "towards it."});
const Attribute<double> jointLength({.name = "joint.length", .label = "Length", .section = "Joint", .owners = joints,
    .type = Number, .fallback = unsetNumber, .inherited = "starting", .range = notNegative, .unit = "m",
    .impact = geometry, .appliesTo = distances,
    .help = "Of a rope, a rod, or a spring at rest. Unset, it is the distance at the start."});
const Attribute<double> jointMinLength({.name = "joint.min_length", .label = "Least length", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = allOf<distances, when<jointTether, Tether::Rope>>,
    .help = "The ends of a rope come no closer than this."});
const Attribute<Vec3> jointAttachment({.name = "joint.attachment", .label = "Attached at", .section = "Joint",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "m", .impact = geometry, .appliesTo = distances,
    .help = "Where a distance joint ends on `joint.a`, in that body's frame. Its other end is at the node."});
const Attribute<double> jointStiffness({.name = "joint.stiffness", .label = "Stiffness", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 100.0, .range = notNegative, .unit = "N/m", .impact = geometry,
    .appliesTo = springs,
    .help = "How hard a spring pulls back to its rest."});
const Attribute<double> jointDamping({.name = "joint.damping", .label = "Damping", .section = "Joint", .owners = joints,
    .type = Number, .fallback = 1.0, .range = notNegative, .unit = "N·s/m", .impact = geometry, .appliesTo = springs,
    .help = "How hard a spring resists motion."});
const Attribute<double> jointSuspensionHz({.name = "joint.suspension_hz", .label = "Suspension", .section = "Joint",
    .owners = joints, .type = Number, .fallback = 1.5, .range = {0, 1000}, .unit = "Hz", .impact = geometry,
    .appliesTo = wheels,
    .help = "How often `joint.b` would bounce on its wheels, along their Y axes. At 0 they have no suspension."});
const Attribute<double> jointSuspensionDamping({.name = "joint.suspension_damping", .label = "Shock damping",
    .section = "Joint", .owners = joints, .type = Number, .fallback = 0.5, .range = {0, 100}, .impact = geometry,
    .appliesTo = wheels,
    .help = "At 0 the bouncing never dies away, and 1 settles it soonest."});
const Attribute<double> jointBreakForce({.name = "joint.break_force", .label = "Breaks at", .section = "Joint",
    .owners = joints, .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "N", .impact = geometry,
    .help = "It lets go for good after a step in which it carries more force than this."});
const Attribute<double> jointBreakTorque({.name = "joint.break_torque", .label = "Twists off at", .section = "Joint",
    .owners = joints, .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "N·m", .impact = geometry,
    .help = "It lets go for good after a step in which it carries more torque than this."});
const Attribute<bool> jointCollides({.name = "joint.collides", .label = "Bodies collide", .section = "Joint",
    .owners = joints, .type = Flag, .fallback = false, .impact = geometry,
    .help = "Whether its two bodies collide with each other while it holds."});
const Attribute<Vec3> jointStartOffset({.name = "joint.start_offset", .label = "Moved by", .section = "Joint",
    .owners = joints, .type = Vector, .fallback = Vec3(0), .unit = "m", .impact = geometry, .appliesTo = hasTwoFrames,
    .help = "Where the joint's end on `joint.a` is at the start, in the node's frame. It moves no body."});
const Attribute<Quat> jointStartRotation({.name = "joint.start_rotation", .label = "Turned by",
    .section = "Joint", .owners = joints, .type = Rotation, .fallback = Vec3(0), .unit = "°", .impact = geometry,
    .appliesTo = hasTwoFrames,
    .help = "How that end is turned at the start. It moves no body, so limits can be off centre."});
// clang-format on

} // namespace orrery::attr
