#include "engine/scene/attribute_table.h"

namespace orrery {
namespace {

std::vector<const AttributeInfo*>& rows() {
    static std::vector<const AttributeInfo*> table;
    return table;
}

using enum ValueType;
using Whole = std::int64_t;

constexpr Owners anyNode{Owner::Mob, Owner::PhysicsRoot, Owner::Camera, Owner::Light};
constexpr Owners mobs{Owner::Mob};
constexpr Owners materials{Owner::Material};
constexpr Owners settings{Owner::Settings};

constexpr Range fraction{0, 1};
constexpr Range notNegative{.min = 0};
constexpr Range positive{.min = 1e-6};

constexpr Impact geometry{.geometry = true};
constexpr Impact faces{.topology = true, .geometry = true};
constexpr Impact look{.material = true};

template <const auto& Choice, auto... Options>
bool when(const AttributeSet& values) {
    return ((values.get(Choice) == Options) || ...);
}

template <ShapeType... Types>
constexpr auto shapes = when<attr::shapeType, Types...>;
constexpr auto dynamicBodies = when<attr::bodyType, BodyType::Dynamic>;

bool bodies(const AttributeSet& values) {
    return values.get(attr::bodyType) != BodyType::None;
}

bool fittedColliders(const AttributeSet& values) {
    return bodies(values) &&
           !when<attr::colliderType, ColliderType::Auto, ColliderType::Hull, ColliderType::Mesh>(values);
}

} // namespace

std::span<const AttributeInfo* const> attributeTable() {
    return rows();
}

void registerAttribute(AttributeInfo& attribute) {
    attribute.row = rows().size();
    rows().push_back(&attribute);
}

// clang-format off
namespace attr {

const Attribute<Vec3> position({.name = "position", .label = "Position", .section = "Transform", .owners = anyNode,
    .type = Vector, .fallback = Vec3(0), .unit = "m", .animatable = true, .impact = geometry,
    .help = "Where the node is in its parent's frame."});
const Attribute<Quat> rotation({.name = "rotation", .label = "Rotation", .section = "Transform", .owners = anyNode,
    .type = Rotation, .fallback = Vec3(0), .unit = "°", .animatable = true, .impact = geometry,
    .help = "Angles about the fixed X, then Y, then Z axis."});
const Attribute<Vec3> scale({.name = "scale", .label = "Scale", .section = "Transform", .owners = anyNode,
    .type = Vector, .fallback = Vec3(1), .animatable = true, .impact = geometry,
    .help = "Stretches the node and its descendants. A negative factor mirrors."});

const Attribute<bool> visible({.name = "visible", .label = "Visible", .section = "Look", .owners = anyNode,
    .type = Flag, .fallback = true, .animatable = true, .impact = geometry,
    .help = "Whether the node and its descendants are drawn. A hidden body still collides."});
const Attribute<Vec3> color({.name = "color", .label = "Colour", .section = "Look",
    .owners = {Owner::Mob, Owner::Light, Owner::Material},
    .type = Color, .fallback = Vec3(1), .range = fraction, .animatable = true, .impact = look,
    .help = "In sRGB. A mob's colour multiplies its material's, and tints its components."});
const Attribute<double> opacity({.name = "opacity", .label = "Opacity", .section = "Look",
    .owners = {Owner::Mob, Owner::Material},
    .type = Number, .fallback = 1.0, .range = fraction, .animatable = true, .impact = look,
    .help = "A mob's opacity multiplies its material's, and fades its descendants."});
const Attribute<MaterialId> material({.name = "material", .label = "Material", .section = "Look", .owners = mobs,
    .type = MaterialReference, .fallback = numberOf(noMaterial), .range = {-1, double(largestId)},
    .impact = {.assignment = true},
    .help = "The shared material that gives the mob its texture, friction and restitution."});
const Attribute<Bytes> texture({.name = "texture", .label = "Texture", .section = "Look", .owners = materials,
    .type = Image, .fallback = Bytes(), .impact = look,
    .help = "An image that multiplies the colour."});

using enum ShapeType;
const Attribute<ShapeType> shapeType({.name = "shape.type", .label = "Shape", .section = "Shape", .owners = mobs,
    .type = Choice, .fallback = toValue(None),
    .choices = {"none", "box", "sphere", "ellipsoid", "capsule", "cylinder", "cone", "pyramid", "prism", "torus",
                "plane", "mesh"},
    .impact = faces,
    .help = "What is drawn, centred on the node. A mob without a shape is a group."});
const Attribute<Vec3> shapeSize({.name = "shape.size", .label = "Size", .section = "Shape", .owners = mobs,
    .type = Vector, .fallback = Vec3(1), .range = positive, .unit = "m", .impact = geometry,
    .appliesTo = shapes<Box, Ellipsoid, Pyramid, Plane>,
    .help = "Full width, height and depth of a box, ellipsoid or pyramid. A plane ignores the height."});
const Attribute<double> shapeRadius({.name = "shape.radius", .label = "Radius", .section = "Shape", .owners = mobs,
    .type = Number, .fallback = 0.5, .range = positive, .unit = "m", .impact = geometry,
    .appliesTo = shapes<Sphere, Capsule, Cylinder, Cone, Prism, Torus>,
    .help = "Of a sphere, capsule, cylinder, cone or prism, or of the centre line of a torus."});
const Attribute<double> shapeHeight({.name = "shape.height", .label = "Height", .section = "Shape", .owners = mobs,
    .type = Number, .fallback = 1.0, .range = positive, .unit = "m", .impact = geometry,
    .appliesTo = shapes<Capsule, Cylinder, Cone, Prism>,
    .help = "Total height along Y. A capsule is never shorter than it is wide."});
const Attribute<Whole> shapeSides({.name = "shape.sides", .label = "Sides", .section = "Shape", .owners = mobs,
    .type = Integer, .fallback = Whole{6}, .range = {3, 256}, .impact = faces, .appliesTo = shapes<Prism>,
    .help = "The number of a prism's sides."});
const Attribute<double> shapeTubeRadius({.name = "shape.tube_radius", .label = "Tube radius", .section = "Shape",
    .owners = mobs, .type = Number, .fallback = 0.15, .range = positive, .unit = "m", .impact = geometry,
    .appliesTo = shapes<Torus>,
    .help = "Half the thickness of a torus."});
const Attribute<Points> shapeVertices({.name = "shape.vertices", .label = "Vertices", .section = "Shape",
    .owners = mobs, .type = PointList, .fallback = Points(), .impact = geometry, .appliesTo = shapes<ShapeType::Mesh>,
    .help = "A mesh's corners in metres, kept in single precision."});
const Attribute<Triangles> shapeTriangles({.name = "shape.triangles", .label = "Triangles", .section = "Shape",
    .owners = mobs, .type = TriangleList, .fallback = Triangles(), .impact = faces,
    .appliesTo = shapes<ShapeType::Mesh>,
    .help = "Vertices count from 0, and run anticlockwise seen from outside."});
const Attribute<Points> shapeNormals({.name = "shape.normals", .label = "Normals", .section = "Shape", .owners = mobs,
    .type = PointList, .fallback = Points(), .impact = geometry, .appliesTo = shapes<ShapeType::Mesh>,
    .help = "One per vertex. Without them a mesh is flat-shaded."});
const Attribute<TexCoords> shapeUvs({.name = "shape.uvs", .label = "UVs", .section = "Shape", .owners = mobs,
    .type = TexCoordList, .fallback = TexCoords(), .impact = geometry, .appliesTo = shapes<ShapeType::Mesh>,
    .help = "One texture coordinate per vertex, from the image's top left corner."});

const Attribute<BodyType> bodyType({.name = "body.type", .label = "Body", .section = "Body", .owners = mobs,
    .type = Choice, .fallback = toValue(BodyType::None), .choices = {"none", "static", "dynamic", "kinematic"},
    .impact = geometry,
    .help = "A dynamic body is simulated. A kinematic one follows its tracks and pushes others."});
const Attribute<double> bodyMass({.name = "body.mass", .label = "Mass", .section = "Body", .owners = mobs,
    .type = Number, .fallback = 1.0, .range = positive, .unit = "kg", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Spread evenly through the collider."});
const Attribute<Vec3> bodyVelocity({.name = "body.velocity", .label = "Velocity", .section = "Body", .owners = mobs,
    .type = Vector, .fallback = Vec3(0), .unit = "m/s", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "Of its centre of mass when it spawns, in the frame of its physics root."});
const Attribute<Vec3> bodyAngularVelocity({.name = "body.angular_velocity", .label = "Spin", .section = "Body",
    .owners = mobs, .type = Vector, .fallback = Vec3(0), .unit = "°/s", .impact = geometry, .appliesTo = dynamicBodies,
    .help = "When it spawns, about the axes of its physics root."});

const Attribute<ColliderType> colliderType({.name = "collider.type", .label = "Collider", .section = "Collider",
    .owners = mobs, .type = Choice, .fallback = toValue(ColliderType::Auto),
    .choices = {"auto", "box", "sphere", "capsule", "cylinder", "cone", "hull", "mesh"},
    .impact = geometry, .appliesTo = bodies,
    .help = "Covers the node's shape and those of descendants without a body. `auto` keeps each as a part of a "
            "compound, `mesh` keeps their triangles, and the others wrap them all."});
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
const Attribute<Whole> colliderLayer({.name = "collider.layer", .label = "Layer", .section = "Collider", .owners = mobs,
    .type = Integer, .fallback = Whole{0}, .range = {0, 31}, .impact = geometry, .appliesTo = bodies,
    .help = "The bit of a query's mask that selects this body."});
const Attribute<bool> colliderTrigger({.name = "collider.trigger", .label = "Trigger", .section = "Collider",
    .owners = mobs, .type = Flag, .fallback = false, .impact = geometry, .appliesTo = bodies,
    .help = "Bodies and rays pass through a trigger."});

const Attribute<double> cameraFov({.name = "camera.fov", .label = "Field of view", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 45.0, .range = {1, 170}, .unit = "°", .animatable = true,
    .impact = geometry,
    .help = "Vertical. A camera looks along its −Z axis."});
const Attribute<LightType> lightType({.name = "light.type", .label = "Light", .section = "Light",
    .owners = {Owner::Light}, .type = Choice, .fallback = toValue(LightType::Directional),
    .choices = {"directional", "point", "spot", "ambient"}, .animatable = true, .impact = look,
    .help = "Directional and spot lights shine along their −Z axis."});
const Attribute<double> lightIntensity({.name = "light.intensity", .label = "Intensity", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 1.0, .range = notNegative, .animatable = true, .impact = look,
    .help = "1 shows a facing surface in its full colour; for point and spot lights, at a distance of 1 m."});
const Attribute<double> lightAngle({.name = "light.angle", .label = "Cone angle", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 45.0, .range = {1, 179}, .unit = "°", .animatable = true,
    .impact = look, .appliesTo = when<lightType, LightType::Spot>,
    .help = "The full opening of a spot light."});

const Attribute<double> friction({.name = "friction", .label = "Friction", .section = "Surface", .owners = materials,
    .type = Number, .fallback = 0.5, .range = {0, 10}, .impact = look,
    .help = "Two bodies use the geometric mean of theirs."});
const Attribute<double> restitution({.name = "restitution", .label = "Restitution", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.0, .range = fraction, .impact = look,
    .help = "The share of speed kept in a bounce. Two bodies use the larger of theirs."});
const Attribute<double> permittivity({.name = "eps_r", .label = "Permittivity", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 1.0, .range = positive, .impact = look,
    .help = "Relative permittivity, kept for outside solvers."});

const Attribute<double> duration({.name = "duration", .label = "Duration", .section = "Time", .owners = settings,
    .type = Number, .fallback = 10.0, .range = {0.001, 86'400}, .unit = "s",
    .help = "The length of the timeline."});
const Attribute<double> fps({.name = "fps", .label = "Frame rate", .section = "Time", .owners = settings,
    .type = Number, .fallback = 60.0, .range = {1, 1000}, .unit = "Hz",
    .help = "The frames that the playhead steps through."});
const Attribute<Vec3> gravity({.name = "gravity", .label = "Gravity", .section = "Physics",
    .owners = {Owner::PhysicsRoot, Owner::Settings},
    .type = Vector, .fallback = Vec3(0, -9.81, 0), .unit = "m/s²", .animatable = true, .impact = geometry,
    .help = "In the root's own frame. In the settings, that of the default world."});
const Attribute<std::string> backend({.name = "backend", .label = "Backend", .section = "Physics",
    .owners = {Owner::PhysicsRoot}, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of this world: `bullet`. Empty follows `physics_backend`."});
const Attribute<std::string> physicsBackend({.name = "physics_backend", .label = "Backend", .section = "Physics",
    .owners = settings, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of worlds that name none. Empty takes the first one available."});
const Attribute<double> physicsHz({.name = "physics_hz", .label = "Step rate", .section = "Physics", .owners = settings,
    .type = Number, .fallback = 120.0, .range = {1, 10'000}, .unit = "Hz", .impact = geometry,
    .help = "Physics steps per second."});
const Attribute<Whole> solverIterations({.name = "solver_iterations", .label = "Iterations", .section = "Physics",
    .owners = settings, .type = Integer, .fallback = Whole{20}, .range = {1, 1000}, .impact = geometry,
    .help = "More make stacks firmer and steps slower."});

const Attribute<double> spawn({.name = "spawn", .label = "Spawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = 0.0, .range = notNegative, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist from this time."});
const Attribute<double> despawn({.name = "despawn", .label = "Despawn", .section = "Node", .owners = anyNode,
    .type = Number, .fallback = infinity, .range = {0, infinity}, .unit = "s", .impact = geometry,
    .help = "The node and its descendants exist up to, and not at, this time."});
const Attribute<bool> component({.name = "component", .label = "Component", .section = "Node", .owners = anyNode,
    .type = Flag, .fallback = false, .impact = look,
    .help = "A part of its parent, left out of the hierarchy unless asked for."});
const Attribute<bool> locked({.name = "locked", .label = "Locked", .section = "Node", .owners = anyNode,
    .type = Flag, .fallback = false,
    .help = "The viewport neither selects nor moves the node and its descendants."});
const Attribute<std::string> metadata({.name = "metadata", .label = "Metadata", .section = "Node",
    .owners = {Owner::Mob, Owner::PhysicsRoot, Owner::Camera, Owner::Light, Owner::Settings},
    .type = Json, .fallback = std::string(),
    .help = "Free-form data for other tools."});

} // namespace attr
// clang-format on

} // namespace orrery
