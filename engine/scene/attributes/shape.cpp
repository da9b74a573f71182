#include "engine/scene/attributes/shape.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;
using enum ShapeType;

template <ShapeType... Types>
constexpr auto shapes = when<attr::shapeType, Types...>;

bool isDrawn(const Node& node) {
    return node.hasShape();
}

bool hasTangents(const Node& node) {
    return node.attributes.isSet(shapeTangents);
}

} // namespace

// clang-format off
const Attribute<ShapeType> shapeType({.name = "shape.type", .label = "Shape", .section = "Shape", .owners = mobs,
    .type = Choice, .fallback = toValue(None),
    .choices = {shapeTypeNames.begin(), shapeTypeNames.end()},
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
const Attribute<ShapeCollision> shapeCollision({.name = "shape.collision", .label = "Collides as", .section = "Shape",
    .owners = mobs, .type = Choice, .fallback = toValue(ShapeCollision::Auto), .choices = {"auto", "hull", "none"},
    .impact = geometry, .appliesTo = isDrawn,
    .help = "What this one shape adds to its body's collider: itself, its convex hull, or nothing."});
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
const Attribute<Quads> shapeTangents({.name = "shape.tangents", .label = "Tangents", .section = "Shape", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .appliesTo = hasTangents,
    .help = "For each vertex, the direction of a normal map's red, and 1 or −1 for the side of its green. Kept for "
            "glTF export."});
const Attribute<TexCoords> shapeUvs({.name = "shape.uvs", .label = "UVs", .section = "Shape", .owners = mobs,
    .type = TexCoordList, .fallback = TexCoords(), .impact = geometry, .appliesTo = shapes<ShapeType::Mesh>,
    .help = "One texture coordinate per vertex, from the image's top left corner."});
const Attribute<TexCoords> shapeSecondUvs({.name = "shape.second_uvs", .label = "Second UVs", .section = "Shape",
    .owners = mobs, .type = TexCoordList, .fallback = TexCoords(), .impact = geometry,
    .appliesTo = shapes<ShapeType::Mesh>,
    .help = "One per vertex, for an occlusion map that has a layout of its own."});
const Attribute<Quads> shapeColors({.name = "shape.colors", .label = "Colours", .section = "Shape", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = shapes<ShapeType::Mesh>,
    .help = "Linear red, green, blue and alpha for each vertex. They multiply the mob's colour."});
const Attribute<Integers> shapeLines({.name = "shape.lines", .label = "Lines", .section = "Shape", .owners = mobs,
    .type = IntegerRows, .fallback = Integers(), .range = notNegative, .columns = 2, .impact = geometry,
    .appliesTo = shapes<ShapeType::Mesh>,
    .help = "Pairs of vertices. A mesh without triangles shows these, or else its vertices as points, and does not "
            "collide."});
// clang-format on

} // namespace orrery::attr
