#include "engine/scene/attribute_rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;
using enum QueryKind;

template <BodyType Type>
bool ever(const Node& node) {
    return node.isEver(Type);
}

bool bodies(const Node& node) {
    return node.collides();
}

bool simulatedBodies(const Node& node) {
    return node.isSimulated();
}

bool fittedColliders(const Node& node) {
    return bodies(node) &&
           !when<colliderType, ColliderType::Auto, ColliderType::Hull, ColliderType::Mesh, ColliderType::Hulls>(node);
}

bool hills(const Node& node) {
    return node.attributes.isSet(terrainHills);
}

bool casts(const Node& node) {
    return node.get(probeKind) <= QueryKind::BoxCast;
}

constexpr auto dynamicBodies = ever<BodyType::Dynamic>;
constexpr auto characters = ever<BodyType::Character>;
constexpr auto triggers = when<colliderTrigger, true>;
constexpr auto hinges = when<jointType, JointType::Hinge>;
constexpr auto sliders = when<jointType, JointType::Slider>;
constexpr auto springs = when<jointType, JointType::Spring>;
constexpr auto travellers = when<jointType, JointType::Slider, JointType::Spring>;
constexpr auto limited = when<jointLimited, true>;
constexpr auto motorised = when<jointMotor, true>;
template <QueryKind... Kinds>
constexpr auto queries = when<probeKind, Kinds...>;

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
    .type = Number, .fallback = 1.0, .range = positive, .unit = "kg", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Spread evenly through the collider. A density takes its place."});
const Attribute<double> bodyDensity({.name = "body.density", .label = "Density", .section = "Body", .owners = mobs,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "kg/m³", .impact = geometry,
    .appliesTo = dynamicBodies,
    .help = "Above zero, the mass is this times the collider's volume."});
const Attribute<Vec3> bodyMassOffset({.name = "body.mass_offset", .label = "Mass offset", .section = "Body",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "m", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Moves the centre of mass away from the collider's own, along the node's axes."});
const Attribute<Vec3> bodyVelocity({.name = "body.velocity", .label = "Velocity", .section = "Body", .owners = mobs,
    .type = Vector, .fallback = Vec3(0), .unit = "m/s", .animatable = true, .impact = geometry,
    .appliesTo = simulatedBodies,
    .help = "In the frame of its physics root. A dynamic body spawns with it. A character walks at it, and jumps "
            "with its upward part."});
const Attribute<Vec3> bodyAngularVelocity({.name = "body.angular_velocity", .label = "Spin", .section = "Body",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "°/s", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "When it spawns, about the axes of its physics root."});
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
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Continuous collision detection keeps a fast body from passing through thin ones between two steps."});
const Attribute<bool> bodyAsleep({.name = "body.asleep", .label = "Starts asleep", .section = "Body", .owners = mobs,
    .type = Flag, .fallback = false, .impact = geometry, .appliesTo = dynamicBodies,
    .help = "It stays where it spawns until something disturbs it."});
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
    .help = "Covers the node's shape and those of descendants without a body. `auto` keeps each as a part of a "
            "compound, `mesh` keeps their triangles, `hulls` follows their hollows with several convex pieces, "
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
const Attribute<Whole> colliderLayer({.name = "collider.layer", .label = "Layer", .section = "Collider",
    .owners = drawn, .type = Integer, .fallback = Whole{0}, .range = {0, 31}, .impact = geometry, .appliesTo = bodies,
    .help = "Its row of the layer matrix, and the bit of a query's mask that selects it."});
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

const Attribute<double> terrainVoxelSize({.name = "terrain.voxel_size", .label = "Voxel size", .section = "Terrain",
    .owners = terrains, .type = Number, .fallback = 1.0, .range = {0.001, 1000}, .unit = "m", .impact = geometry,
    .help = "The edge of one voxel. Voxel (0, 0, 0) has its lowest corner at the node."});
const Attribute<Integers> terrainFill({.name = "terrain.fill", .label = "Boxes", .section = "Terrain",
    .owners = terrains, .type = IntegerRows, .fallback = Integers(), .range = {-1e6, 1e6}, .columns = 6,
    .impact = faces,
    .help = "Boxes `[x0, y0, z0, x1, y1, z1]` of solid voxels, without their upper bounds."});
const Attribute<Vec3> terrainHills({.name = "terrain.hills", .label = "Hills", .section = "Terrain", .owners = terrains,
    .type = Vector, .fallback = Vec3(0), .range = {0, 4096}, .unit = "voxels", .impact = faces,
    .help = "Width, greatest height and depth of a landscape made from noise, centred on the node and rising from it."});
const Attribute<double> terrainHillWidth({.name = "terrain.hill_width", .label = "Hill width", .section = "Terrain",
    .owners = terrains, .type = Number, .fallback = 32.0, .range = {2, 4096}, .unit = "voxels", .impact = faces,
    .appliesTo = hills,
    .help = "Roughly how far apart the summits are."});
const Attribute<Whole> terrainSeed({.name = "terrain.seed", .label = "Seed", .section = "Terrain", .owners = terrains,
    .type = Integer, .fallback = Whole{0}, .range = {0, 1e9}, .impact = faces, .appliesTo = hills,
    .help = "Each seed gives other hills."});
const Attribute<Integers> terrainStrokes({.name = "terrain.strokes", .label = "Sculpting", .section = "Terrain",
    .owners = terrains, .type = IntegerRows, .fallback = Integers(), .range = {-1e6, 1e6}, .columns = 5,
    .impact = faces,
    .help = "Balls `[x, y, z, radius, solid]` of voxels, added (1) or removed (0) in order after the hills and boxes."});

const Attribute<JointType> jointType({.name = "joint.type", .label = "Joint", .section = "Joint", .owners = joints,
    .type = Choice, .fallback = toValue(JointType::Fixed), .choices = {"fixed", "point", "hinge", "slider", "spring"},
    .impact = geometry,
    .help = "Anchored at the node. A hinge turns about its Z axis; a slider and a spring move along it."});
const Attribute<NodeId> jointA({.name = "joint.a", .label = "Body", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The body that it holds. Of a shared one, the occurrence whose path has most in common with the joint's."});
const Attribute<NodeId> jointB({.name = "joint.b", .label = "Held to", .section = "Joint", .owners = joints,
    .type = NodeReference, .fallback = numberOf(noNode), .range = {-1, double(largestId)}, .impact = geometry,
    .help = "The other body. None means the world."});
const Attribute<bool> jointLimited({.name = "joint.limited", .label = "Limited", .section = "Joint", .owners = joints,
    .type = Flag, .fallback = false, .impact = geometry,
    .appliesTo = when<jointType, JointType::Hinge, JointType::Slider, JointType::Spring>,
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
    .type = Flag, .fallback = false, .impact = geometry,
    .appliesTo = when<jointType, JointType::Hinge, JointType::Slider>,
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

const Attribute<QueryKind> probeKind({.name = "probe.kind", .label = "Query", .section = "Probe", .owners = probes,
    .type = Choice, .fallback = toValue(Raycast),
    .choices = {"raycast", "raycast-all", "linecast", "linecast-all", "sphere-cast", "capsule-cast", "box-cast",
                "sphere-test-all", "overlap-box", "check-sphere", "check-box"},
    .impact = geometry,
    .help = "The query that is made from the node's place at every moment."});
const Attribute<Vec3> probeDirection({.name = "probe.direction", .label = "Direction", .section = "Probe",
    .owners = probes, .type = Vector, .fallback = Vec3(0, -1, 0), .animatable = true, .impact = geometry,
    .appliesTo = casts,
    .help = "Of a cast, of any length."});
const Attribute<bool> probeTurns({.name = "probe.turns", .label = "Turns along", .section = "Probe", .owners = probes,
    .type = Flag, .fallback = true, .impact = geometry,
    .help = "Whether its direction and shape turn with its ancestors. A ground check on a rolling ball should not."});
const Attribute<double> probeReach({.name = "probe.reach", .label = "Reach", .section = "Probe", .owners = probes,
    .type = Number, .fallback = 10'000.0, .range = notNegative, .unit = "m", .animatable = true, .impact = geometry,
    .appliesTo = casts,
    .help = "The maximum distance of a cast, or the length of a line."});
const Attribute<double> probeRadius({.name = "probe.radius", .label = "Radius", .section = "Probe", .owners = probes,
    .type = Number, .fallback = 0.5, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<SphereCast, CapsuleCast, SphereTestAll, CheckSphere>,
    .help = "Of a sphere or capsule."});
const Attribute<double> probeHalfHeight({.name = "probe.half_height", .label = "Half height", .section = "Probe",
    .owners = probes, .type = Number, .fallback = 0.5, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<CapsuleCast>,
    .help = "Of a capsule's straight part, along the node's Y axis."});
const Attribute<Vec3> probeHalfExtents({.name = "probe.half_extents", .label = "Half extents", .section = "Probe",
    .owners = probes, .type = Vector, .fallback = Vec3(0.5), .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<BoxCast, OverlapBox, CheckBox>,
    .help = "Of a box."});
const Attribute<Whole> probeMask({.name = "probe.mask", .label = "Mask", .section = "Probe", .owners = probes,
    .type = Integer, .fallback = Whole{0xFFFF'FFFF}, .range = {0, 0xFFFF'FFFF}, .impact = geometry,
    .help = "A bit for each layer that it can hit."});
const Attribute<ProbeWorld> probeWorld({.name = "probe.world", .label = "World", .section = "Probe", .owners = probes,
    .type = Choice, .fallback = toValue(ProbeWorld::All), .choices = {"all", "own", "own_2d"}, .impact = geometry,
    .help = "Every world, or only the 3D or 2D one that a body in its place would belong to."});

const Attribute<double> pushTime({.name = "push.time", .label = "Time", .section = "Push", .owners = {Owner::Push},
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .help = "When the body above the node is pushed, at the node's position."});
const Attribute<Vec3> pushImpulse({.name = "push.impulse", .label = "Impulse", .section = "Push",
    .owners = {Owner::Push}, .type = Vector, .fallback = Vec3(0), .unit = "N·s", .impact = geometry,
    .help = "In the frame of the body's physics root."});

const Attribute<Vec3> gravity({.name = "gravity", .label = "Gravity", .section = "Physics",
    .owners = {Owner::PhysicsRoot, Owner::Settings},
    .type = Vector, .fallback = Vec3(0, -9.81, 0), .unit = "m/s²", .animatable = true, .impact = geometry,
    .help = "In the root's own frame. In the settings, that of the default worlds."});
const Attribute<Vec3> gravity2d({.name = "gravity", .label = "Gravity", .section = "Physics",
    .owners = {Owner::PhysicsRoot2D}, .type = Vector, .fallback = Vec3(0, -9.81, 0), .unit = "m/s²", .columns = 2,
    .animatable = true, .impact = geometry,
    .help = "In the 2D root's own plane."});
const Attribute<std::string> backend({.name = "backend", .label = "Backend", .section = "Physics",
    .owners = {Owner::PhysicsRoot, Owner::PhysicsRoot2D}, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of this world: `bullet` in 3D, `box2d` in 2D, or `builtin` in either. Empty "
            "follows `physics_backend`."});
const Attribute<std::string> physicsBackend({.name = "physics_backend", .label = "Backend", .section = "Physics",
    .owners = settings, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of worlds that name none. Empty takes the first one available."});
const Attribute<double> physicsHz({.name = "physics_hz", .label = "Step rate", .section = "Physics", .owners = settings,
    .type = Number, .fallback = 120.0, .range = {1, 10'000}, .unit = "Hz", .impact = geometry,
    .help = "Physics steps per second."});
const Attribute<Whole> solverIterations({.name = "solver_iterations", .label = "Iterations", .section = "Physics",
    .owners = settings, .type = Integer, .fallback = Whole{20}, .range = {1, 1000}, .impact = geometry,
    .help = "More make stacks firmer and steps slower."});

const Attribute<std::string> layerNames({.name = "layer_names", .label = "Layer names", .section = "Layers",
    .owners = settings, .type = TextList, .fallback = std::string(), .impact = look,
    .help = "The names of the layers from 0 on. An empty one leaves its layer unnamed."});
const Attribute<Integers> ignoredLayerPairs({.name = "ignored_layer_pairs", .label = "Ignored pairs",
    .section = "Layers", .owners = settings, .type = IntegerRows, .fallback = Integers(), .range = notNegative,
    .columns = 2, .impact = geometry,
    .help = "Layers that do not collide, as `[[1, 2]]`. A pair with a layer above 31 has no effect."});
// clang-format on

} // namespace orrery::attr
