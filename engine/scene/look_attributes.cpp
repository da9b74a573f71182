#include "engine/scene/asset_attributes.h"
#include "engine/scene/attribute_rows.h"
#include "engine/scene/optics.h"

namespace orrery::attr {
namespace {

using namespace shorthand;
using enum ShapeType;

template <ShapeType... Types>
constexpr auto shapes = when<attr::shapeType, Types...>;

bool skinned(const Node& node) {
    return node.attributes.isSet(skinBones);
}

bool hasTangents(const Node& node) {
    return node.attributes.isSet(shapeTangents) || node.attributes.isSet(morphTangentOffsets);
}

} // namespace

// clang-format off
const Attribute<bool> visible({.name = "visible", .label = "Visible", .section = "Look", .owners = anyNode,
    .type = Flag, .fallback = true, .animatable = true, .impact = geometry,
    .help = "Whether the node and its descendants are drawn. A hidden body still collides."});
const Attribute<Vec3> color({.name = "color", .label = "Colour", .section = "Look",
    .owners = drawn.plus(Owner::Light).plus(Owner::Material),
    .type = Color, .fallback = Vec3(1), .range = fraction, .animatable = true, .impact = look,
    .help = "In sRGB. A mob's colour multiplies its material's, and tints its components."});
const Attribute<double> opacity({.name = "opacity", .label = "Opacity", .section = "Look",
    .owners = drawn.plus(Owner::Material),
    .type = Number, .fallback = 1.0, .range = fraction, .animatable = true, .impact = look,
    .help = "A mob's opacity multiplies its material's, and fades its descendants."});
const Attribute<MaterialId> material({.name = "material", .label = "Material", .section = "Look", .owners = drawn,
    .type = MaterialReference, .fallback = numberOf(noMaterial), .range = {-1, double(largestId)},
    .impact = {.assignment = true},
    .help = "The shared material that gives the mob its texture, friction and restitution."});
const Attribute<bool> bone({.name = "bone", .label = "Bone", .section = "Look", .owners = mobs, .type = Flag,
    .fallback = false, .impact = look,
    .help = "Drawn as part of a skeleton, while bones are shown."});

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

const Attribute<Integers> skinBones({.name = "skin.bones", .label = "Bones", .section = "Skin", .owners = mobs,
    .type = IntegerRows, .fallback = Integers(), .range = {-1, double(largestId)}, .columns = 1, .impact = geometry,
    .appliesTo = skinned,
    .help = "The IDs of the nodes that bend the mesh, each meaning the occurrence whose path shares most with the "
            "mesh's. They change what is drawn, and not its collider."});
const Attribute<Quads> skinBinds({.name = "skin.binds", .label = "Binds", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "For each bone, the three rows of the matrix that takes a vertex into the bone's frame."});
const Attribute<Quads> skinIndices({.name = "skin.indices", .label = "Indices", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "For each vertex, four places in `skin.bones`, counted from 0. For more than four bones, further rounds of "
            "all the vertices follow."});
const Attribute<Quads> skinWeights({.name = "skin.weights", .label = "Weights", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "The share of each bone in `skin.indices`."});

const Attribute<Points> morphOffsets({.name = "morph.offsets", .label = "Offsets", .section = "Morph",
    .owners = {Owner::Morph}, .type = PointList, .fallback = Points(), .impact = geometry,
    .help = "How far each vertex of the parent's mesh moves at a weight of 1, in metres."});
const Attribute<Points> morphNormalOffsets({.name = "morph.normal_offsets", .label = "Normal offsets",
    .section = "Morph", .owners = {Owner::Morph}, .type = PointList, .fallback = Points(), .impact = geometry,
    .help = "How each normal changes at a weight of 1. Without them, normals follow the moved triangles."});
const Attribute<Points> morphTangentOffsets({.name = "morph.tangent_offsets", .label = "Tangent offsets",
    .section = "Morph", .owners = {Owner::Morph}, .type = PointList, .fallback = Points(), .appliesTo = hasTangents,
    .help = "How each of `shape.tangents` changes at a weight of 1."});
const Attribute<double> morphWeight({.name = "morph.weight", .label = "Weight", .section = "Morph",
    .owners = {Owner::Morph}, .type = Number, .fallback = 0.0, .range = {-100, 100}, .animatable = true,
    .impact = geometry,
    .help = "The morphs below a mesh add up. They change what is drawn, and not its collider."});

const Attribute<double> cameraFov({.name = "camera.fov", .label = "Field of view", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 45.0, .range = {1, 170}, .unit = "°", .animatable = true,
    .impact = geometry,
    .help = "Vertical. A camera looks along its −Z axis."});
const Attribute<bool> cameraOrthographic({.name = "camera.orthographic", .label = "Orthographic", .section = "Camera",
    .owners = {Owner::Camera}, .type = Flag, .fallback = false, .impact = geometry,
    .help = "Things keep their size at any distance."});
const Attribute<double> cameraHeight({.name = "camera.height", .label = "Height", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 10.0, .range = positive, .unit = "m", .animatable = true,
    .impact = geometry, .appliesTo = when<cameraOrthographic, true>,
    .help = "Of what an orthographic camera sees."});
const Attribute<double> cameraAspect({.name = "camera.aspect", .label = "Aspect", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 0.0, .range = {0, 100}, .impact = geometry,
    .help = "The width of its frame over the height. A narrower image shows more above and below, so that the frame "
            "fits. Zero takes the image's."});
const Attribute<double> cameraNear({.name = "camera.near", .label = "Near clip", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .impact = geometry,
    .help = "It does not see what is nearer."});
const Attribute<double> cameraFar({.name = "camera.far", .label = "Far clip", .section = "Camera",
    .owners = {Owner::Camera}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .impact = geometry,
    .help = "It does not see what is farther. Zero, or anything up to `camera.near`, sets no limit."});

const Attribute<LightType> lightType({.name = "light.type", .label = "Light", .section = "Light",
    .owners = {Owner::Light}, .type = Choice, .fallback = toValue(LightType::Directional),
    .choices = {"directional", "point", "spot", "ambient"}, .animatable = true, .impact = look,
    .help = "Directional and spot lights shine along their −Z axis."});
const Attribute<double> lightIntensity({.name = "light.intensity", .label = "Intensity", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 1.0, .range = notNegative, .animatable = true, .impact = look,
    .help = "1 shows a facing surface in its full colour; for point and spot lights, at a distance of 1 m. It "
            "stands for 683 lux or candela."});
const Attribute<double> lightExposure({.name = "light.exposure", .label = "Exposure", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 0.0, .range = {-40, 40}, .unit = "stops", .impact = look,
    .help = "Each stop doubles how bright it looks, and leaves the intensity that is exported. An import sets it, so "
            "that a model's lights show it well."});
const Attribute<double> lightAngle({.name = "light.angle", .label = "Cone angle", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 45.0, .range = {1, 179}, .unit = "°", .animatable = true,
    .impact = look, .appliesTo = when<lightType, LightType::Spot>,
    .help = "The full opening of a spot light."});
const Attribute<double> lightSoftness({.name = "light.softness", .label = "Soft edge", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 0.2, .range = fraction, .animatable = true, .impact = look,
    .appliesTo = when<lightType, LightType::Spot>,
    .help = "The share of a spot light's cone over which it fades out."});
const Attribute<double> lightRange({.name = "light.range", .label = "Range", .section = "Light",
    .owners = {Owner::Light}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .animatable = true,
    .impact = look, .appliesTo = when<lightType, LightType::Point, LightType::Spot>,
    .help = "Where a point or spot light has faded to nothing. Zero sets no limit."});
const Attribute<bool> lightShadows({.name = "light.shadows", .label = "Shadows", .section = "Light",
    .owners = {Owner::Light}, .type = Flag, .fallback = true, .impact = look,
    .appliesTo = when<lightType, LightType::Directional, LightType::Point, LightType::Spot>,
    .help = "Whether it casts shadows."});

const Attribute<double> exposure({.name = "exposure", .label = "Exposure", .section = "Picture", .owners = settings,
    .type = Number, .fallback = 0.0, .range = {-20, 20}, .unit = "stops", .impact = look,
    .help = "Each stop doubles the brightness."});
const Attribute<ToneMapping> toneMapping({.name = "tone_mapping", .label = "Tone mapping", .section = "Picture",
    .owners = settings, .type = Choice, .fallback = toValue(ToneMapping::Neutral),
    .choices = {"neutral", "filmic", "none"}, .impact = look,
    .help = "How light too bright for the screen is shown. `neutral` keeps colours true, `filmic` adds contrast, "
            "and `none` clips."});
const Attribute<double> environmentLight({.name = "environment_light", .label = "Environment", .section = "Picture",
    .owners = settings, .type = Number, .fallback = 1.0, .range = {0, 100}, .impact = look,
    .help = "Multiplies the light and reflections that come from all around."});
// clang-format on

} // namespace orrery::attr
