#include "engine/scene/attributes/body.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

template <BodyType Type>
bool ever(const Node& node) {
    return node.isEver(Type);
}

bool bodies(const Node& node) {
    return node.collides();
}

bool hasChildren(const Node& node) {
    return !node.children.empty();
}

bool simulatedBodies(const Node& node) {
    return node.isSimulated();
}

bool fittedColliders(const Node& node) {
    return bodies(node) && isFitted(node.get(colliderType));
}

constexpr auto dynamicBodies = ever<BodyType::Dynamic>;
constexpr auto characters = ever<BodyType::Character>;
constexpr auto vehicles = allOf<dynamicBodies, when<bodyVehicle, true>>;
constexpr auto triggers = when<colliderTrigger, true>;

std::vector<std::string_view> combineNames() {
    return {"auto", "multiply", "maximum", "minimum", "average"};
}

std::vector<std::string_view> axisNames() {
    return {"none", "x", "y", "xy", "z", "xz", "yz", "xyz"};
}

} // namespace

// clang-format off
const Attribute<BodyType> bodyType({.name = "body.type", .label = "Body", .section = "Body", .owners = mobs,
    .type = Choice, .fallback = toValue(BodyType::None),
    .choices = {"none", "static", "dynamic", "kinematic", "character"}, .animatable = true, .impact = geometry,
    .help = "A dynamic body is simulated, a kinematic one follows its tracks, and a character walks. A key from "
            "kinematic to dynamic releases the body with the velocity that it has."});
const Attribute<Whole> bodyDimensions({.name = "body.dimensions", .label = "Dimensions", .section = "Body",
    .owners = mobs, .type = Integer, .fallback = Whole{3}, .range = {2, 3}, .impact = geometry, .appliesTo = bodies,
    .help = "With 2, the body belongs to a 2D world and moves in its XY plane."});
const Attribute<double> bodyMass({.name = "body.mass", .label = "Mass", .section = "Body", .owners = mobs,
    .type = Number, .fallback = 1.0, .range = positive, .unit = "kg", .impact = geometry, .appliesTo = simulatedBodies,
    .help = "Spread evenly through the collider. A density takes its place. A character left at the default has 80 kg."});
const Attribute<double> bodyDensity({.name = "body.density", .label = "Density", .section = "Body", .owners = mobs,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "kg/m³", .impact = geometry,
    .appliesTo = simulatedBodies,
    .help = "Above zero, the mass is this times the collider's volume."});
const Attribute<Vec3> bodyMassOffset({.name = "body.mass_offset", .label = "Mass offset", .section = "Body",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "m", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Moves the centre of mass along the node's axes."});
const Attribute<MassOrigin> bodyMassOrigin({.name = "body.mass_origin", .label = "Offset from", .section = "Body",
    .owners = mobs, .type = Choice, .fallback = toValue(MassOrigin::Collider), .choices = {"collider", "node"},
    .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Where `body.mass_offset` starts: at the collider's own centre of mass, or at the node's origin."});
const Attribute<Numbers> bodyInertia({.name = "body.inertia", .label = "Inertia", .section = "Body", .owners = mobs,
    .type = NumberList, .fallback = Numbers(), .unit = "kg·m²", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "The entries xx, yy, zz, xy, xz and yz of its tensor, about the centre of mass and along the node's axes. "
            "Unset, it comes from the collider."});
const Attribute<Vec3> bodyVelocity({.name = "body.velocity", .label = "Velocity", .section = "Body", .owners = mobs,
    .type = Vector, .fallback = Vec3(0), .unit = "m/s", .animatable = true, .impact = geometry,
    .appliesTo = simulatedBodies,
    .help = "In the frame of its physics root. A dynamic body spawns with it. A character walks at it, and jumps "
            "with its upward part."});
const Attribute<Vec3> bodyAngularVelocity({.name = "body.angular_velocity", .label = "Spin", .section = "Body",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "°/s", .impact = geometry,
    .appliesTo = simulatedBodies,
    .help = "About the axes of its physics root. A dynamic body spawns with it, and a character keeps turning at it."});
const Attribute<double> bodyGravityFactor({.name = "body.gravity_factor", .label = "Gravity factor", .section = "Body",
    .owners = mobs, .type = Number, .fallback = 1.0, .range = {-1000, 1000}, .impact = geometry,
    .appliesTo = dynamicBodies,
    .help = "Multiplies the gravity that it feels. At 0 it floats, and below that it rises."});
const Attribute<double> bodyDamping({.name = "body.damping", .label = "Damping", .section = "Body", .owners = mobs,
    .type = Number, .fallback = 0.0, .range = {0, 1000}, .unit = "1/s", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "The rate at which its velocity decays: 1 leaves 37% after a second."});
const Attribute<double> bodyAngularDamping({.name = "body.angular_damping", .label = "Spin damping", .section = "Body",
    .owners = mobs, .type = Number, .fallback = 0.0, .range = {0, 1000}, .unit = "1/s", .impact = geometry,
    .appliesTo = dynamicBodies,
    .help = "The rate at which its spin decays."});
const Attribute<Axes> bodyLockPosition({.name = "body.lock_position", .label = "Lock position", .section = "Body",
    .owners = mobs, .type = Choice, .fallback = toValue(Axes::None), .choices = axisNames(), .impact = geometry,
    .appliesTo = dynamicBodies,
    .help = "The axes of its physics root that its centre of mass cannot move along."});
const Attribute<Axes> bodyLockRotation({.name = "body.lock_rotation", .label = "Lock rotation", .section = "Body",
    .owners = mobs, .type = Choice, .fallback = toValue(Axes::None), .choices = axisNames(), .impact = geometry,
    .appliesTo = dynamicBodies,
    .help = "The axes of its physics root that it cannot turn about."});
const Attribute<bool> bodyCcd({.name = "body.ccd", .label = "Continuous", .section = "Body", .owners = mobs,
    .type = Flag, .fallback = true, .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Off, a fast body can pass through thin ones between two steps, which reproduces another engine's "
            "tunnelling."});
const Attribute<bool> bodyAsleep({.name = "body.asleep", .label = "Starts asleep", .section = "Body", .owners = mobs,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = dynamicBodies,
    .help = "It stays where it spawns until something disturbs it."});
const Attribute<bool> bodyVehicle({.name = "body.vehicle", .label = "Vehicle", .section = "Body", .owners = mobs,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Whether it has controls for all the wheel joints that are held to it."});
const Attribute<double> vehicleThrottle({.name = "vehicle.throttle", .label = "Throttle", .section = "Vehicle",
    .owners = mobs, .type = Number, .fallback = 0.0, .range = {-1, 1}, .animatable = true, .impact = geometry,
    .appliesTo = vehicles,
    .help = "The share of their torque that its driven wheels exert. Below 0 it reverses."});
const Attribute<double> vehicleSteer({.name = "vehicle.steer", .label = "Steering", .section = "Vehicle",
    .owners = mobs, .type = Number, .fallback = 0.0, .range = {-80, 80}, .unit = "°", .animatable = true,
    .impact = geometry, .appliesTo = vehicles,
    .help = "How far a wheel in the middle of its steered axle would be turned. Above 0 it turns left."});
const Attribute<double> vehicleBrake({.name = "vehicle.brake", .label = "Brake", .section = "Vehicle", .owners = mobs,
    .type = Number, .fallback = 0.0, .range = fraction, .animatable = true, .impact = geometry, .appliesTo = vehicles,
    .help = "The share of their braking torque that its wheels exert."});
const Attribute<double> characterStepHeight({.name = "character.step_height", .label = "Step height", .section = "Body",
    .owners = mobs, .type = Number, .fallback = 0.3, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = characters,
    .help = "The highest ledge that a character walks up, or down without leaving the ground."});
const Attribute<double> characterMaxSlope({.name = "character.max_slope", .label = "Steepest slope", .section = "Body",
    .owners = mobs, .type = Number, .fallback = 45.0, .range = {0, 89}, .unit = "°", .impact = geometry,
    .appliesTo = characters,
    .help = "A character stands on ground up to this steep, and slides off the rest."});

const Attribute<ColliderType> colliderType({.name = "collider.type", .label = "Collider", .section = "Collider",
    .owners = mobs, .type = Choice, .fallback = toValue(ColliderType::Auto),
    .choices = {"auto", "box", "sphere", "capsule", "cylinder", "cone", "hull", "mesh", "hulls"},
    .impact = geometry, .appliesTo = bodies,
    .help = "Covers the node's shape and those of descendants without a body. `auto` follows each as it is "
            "drawn, `mesh` keeps their triangles, `hulls` covers them with a set number of convex pieces, "
            "and the others wrap them all."});
const Attribute<Whole> colliderHulls({.name = "collider.hulls", .label = "Most hulls", .section = "Collider",
    .owners = mobs, .type = Integer, .fallback = Whole{16}, .range = {1, 256}, .impact = geometry,
    .appliesTo = allOf<bodies, when<colliderType, ColliderType::Hulls>>,
    .help = "More hulls follow a concave shape more closely, and simulate more slowly."});
const Attribute<Vec3> colliderSize({.name = "collider.size", .label = "Size", .section = "Collider", .owners = mobs,
    .type = Vector, .fallback = Vec3(0), .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = fittedColliders,
    .help = "Full extents of a box, sphere, capsule, cylinder or cone collider. Zero fits that axis to the shapes."});
const Attribute<Vec3> colliderOffset({.name = "collider.offset", .label = "Offset", .section = "Collider",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "m", .impact = geometry, .appliesTo = bodies,
    .help = "Moves the collider away from the shapes, along the node's axes."});
const Attribute<Quat> colliderRotation({.name = "collider.rotation", .label = "Rotation", .section = "Collider",
    .owners = mobs, .type = Rotation, .fallback = Vec3(0), .unit = "°", .impact = geometry, .appliesTo = bodies,
    .help = "Turns the collider about the middle of the shapes."});
const Attribute<double> colliderFriction({.name = "collider.friction", .label = "Friction", .section = "Collider",
    .owners = drawn, .type = Number, .fallback = unsetNumber, .inherited = "material's", .range = {0, 10},
    .impact = geometry, .appliesTo = bodies,
    .help = "If set, it takes the place of the material's. Two bodies use the geometric mean of theirs."});
const Attribute<double> colliderRestitution({.name = "collider.restitution", .label = "Restitution",
    .section = "Collider", .owners = drawn, .type = Number, .fallback = unsetNumber, .inherited = "material's",
    .range = fraction, .impact = geometry, .appliesTo = bodies,
    .help = "If set, it takes the place of the material's. Two bodies use the larger of theirs."});
const Attribute<Combine> colliderFrictionCombine({.name = "collider.friction_combine", .label = "Friction rule",
    .section = "Collider", .owners = drawn, .type = Choice, .fallback = toValue(Combine::Auto),
    .choices = combineNames(), .impact = geometry, .appliesTo = bodies,
    .help = "How its friction and another's become one. Of two rules, the later in this list counts."});
const Attribute<Combine> colliderRestitutionCombine({.name = "collider.restitution_combine", .label = "Bounce rule",
    .section = "Collider", .owners = drawn, .type = Choice, .fallback = toValue(Combine::Auto),
    .choices = combineNames(), .impact = geometry, .appliesTo = bodies,
    .help = "The same for restitution."});
const Attribute<double> colliderRollingFriction({.name = "collider.rolling_friction", .label = "Roll friction",
    .section = "Collider", .owners = drawn, .type = Number, .fallback = 0.0, .range = fraction, .impact = geometry,
    .appliesTo = bodies,
    .help = "The force that resists rolling, as a share of the load: about 0.01 for a tyre on a road. Two bodies use "
            "the larger of theirs."});
const Attribute<Whole> colliderLayer({.name = "collider.layer", .label = "Layer", .section = "Collider",
    .owners = drawn, .type = Integer, .fallback = Whole{0}, .range = {0, 31}, .impact = geometry, .appliesTo = bodies,
    .help = "Its row of the layer matrix, and the bit of a query's mask that selects it."});
const Attribute<std::string> colliderGroups({.name = "collider.groups", .label = "In groups", .section = "Collider",
    .owners = drawn, .type = TextList, .fallback = std::string(), .impact = geometry, .appliesTo = bodies,
    .help = "Names by which other bodies can ignore this one."});
const Attribute<std::string> colliderIgnores({.name = "collider.ignores", .label = "Ignores", .section = "Collider",
    .owners = drawn, .type = TextList, .fallback = std::string(), .impact = geometry, .appliesTo = bodies,
    .help = "It passes through the bodies in these groups."});
const Attribute<bool> colliderOwnGroups({.name = "collider.own_groups", .label = "Own groups", .section = "Collider",
    .owners = mobs, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = hasChildren,
    .help = "The names of groups at and below this node mean nothing outside it, so two copies of a robot collide."});
const Attribute<bool> colliderTrigger({.name = "collider.trigger", .label = "Trigger", .section = "Collider",
    .owners = mobs, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = bodies,
    .help = "Bodies and queries pass through a trigger. It reports the bodies that enter and leave it."});
const Attribute<Vec3> triggerWind({.name = "trigger.wind", .label = "Wind", .section = "Collider", .owners = mobs,
    .type = Vector, .fallback = Vec3(0), .unit = "m/s", .animatable = true, .impact = geometry, .appliesTo = triggers,
    .help = "Along the trigger's axes. It drags the dynamic bodies inside as air would, so light ones fly first."});
const Attribute<bool> triggerOwnGravity({.name = "trigger.own_gravity", .label = "Own gravity", .section = "Collider",
    .owners = mobs, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = triggers,
    .help = "What is inside feels `trigger.gravity` in place of its world's."});
const Attribute<Vec3> triggerGravity({.name = "trigger.gravity", .label = "Gravity", .section = "Collider",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "m/s²", .animatable = true, .impact = geometry,
    .appliesTo = allOf<triggers, when<triggerOwnGravity, true>>,
    .help = "Along the trigger's axes."});

const Attribute<double> pushTime({.name = "push.time", .label = "Time", .section = "Push", .owners = {NodeType::Push},
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .help = "When the body above the node is pushed, at the node's position."});
const Attribute<Vec3> pushImpulse({.name = "push.impulse", .label = "Impulse", .section = "Push",
    .owners = {NodeType::Push}, .type = Vector, .fallback = Vec3(0), .unit = "N·s", .impact = geometry,
    .help = "In the frame of the body's physics root."});
// clang-format on

} // namespace orrery::attr
