#include "engine/io/importer/robots/mjcf/geoms.h"

#include "engine/core/primitive_meshes.h"

namespace orrery::robots::mjcf {
namespace {

/// Groups from this one on are hidden when MuJoCo opens a file.
constexpr double firstHiddenGroup = 3;
/// Stands for a plane, which collides without end.
constexpr Vec3 groundSize{200, 200, 1};

/// Of a plane that is drawn without end: room for the robot, and not so much that it looks lost.
double widthAround(const Robot& robot) {
    double reach = 0;
    for (const Pose& place : robot.placesInFile())
        reach = std::max(reach, length(place.position));
    return std::clamp(std::ceil(3 * reach), 2.0, groundSize.x);
}

ShapeType primitiveNamed(std::string_view name) {
    return static_cast<ShapeType>(std::ranges::find(shapeTypeNames, name) - shapeTypeNames.begin());
}

/// Sets the pose too, if `fromto` gives it.
void setExtents(LinkShape& shape, const Entry& entry, const Pose& frame) {
    const auto [first, second, third] = entry.numbers<3>("size");
    const bool isRound = shape.type != ShapeType::Box && shape.type != ShapeType::Ellipsoid;
    shape.size = 2.0 * (isRound ? Vec3(first, first, second) : Vec3(first, second, third));
    if (shape.type == ShapeType::Sphere) {
        shape.size = Vec3(2 * first);
    } else if (const Element* source = entry.sourceOf({"fromto"}); source && !source->numbers("fromto", 6, 6).empty()) {
        const auto ends = entry.numbers<6>("fromto");
        const Vec3 from(ends[0], ends[1], ends[2]);
        const Vec3 to(ends[3], ends[4], ends[5]);
        if (distance(from, to) == 0)
            entry.own().refuse("has a fromto that ends where it starts");
        shape.pose = frame * Pose{(from + to) / 2.0, turnFromZ(from - to)};
        shape.size = {2 * first, 2 * first, distance(from, to)};
    }
    if (!(smallest(shape.size) > 0))
        entry.own().refuse("needs a size above 0 for each measure of a {}", entry.text("type", "sphere"));
    if (shape.type == ShapeType::Capsule)
        shape.size.z += shape.size.x;
}

Matter primitiveMatterOf(const LinkShape& shape) {
    const Vec3& size = shape.size;
    const Placement upright{{Vec3(0), quatFromEuler({90, 0, 0})}};
    if (shape.type == ShapeType::Capsule)
        return Matter::of({shape.type, primitive::capsule(size.z / size.x), Vec3(size.x)}).at(upright);
    if (shape.type == ShapeType::Cylinder)
        return Matter::of({shape.type, primitive::cylinder(), {size.x, size.z, size.x}}).at(upright);
    return Matter::of({shape.type, shape.type == ShapeType::Box ? primitive::box() : primitive::sphere(), size});
}

LinkShape groundBelow(const LinkShape& plane) {
    return {.name = "Ground",
            .pose = plane.pose * Pose{{0, 0, -groundSize.z / 2}},
            .size = max(groundSize, plane.size),
            .isDrawn = false,
            .collision = ShapeCollision::Auto};
}

std::uint32_t maskOf(const Entry& entry, std::string_view name) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(entry.number(name, 1)));
}

} // namespace

GeomReader::GeomReader(const Model& model, Resources& resources)
    : model_(model), resources_(resources), meshes_(model, resources), looks_(model, resources) {
    for (const Element* pair : contentsOf(model.root, "contact"))
        if (pair->tag == "pair")
            paired_.insert({pair->required("geom1"), pair->required("geom2")});
}

std::optional<LinkShape> GeomReader::shapeOf(const Entry& entry, const Pose& frame) {
    const std::string_view type =
        entry.choice("type", {"sphere", "capsule", "ellipsoid", "cylinder", "box", "mesh", "plane", "hfield", "sdf"});
    const bool hasMesh = type == "mesh" || !entry.text("mesh").empty();
    if (type == "hfield" || type == "sdf")
        model_.leftOut.add(type == "hfield" ? "height fields" : "distance fields");
    else if (hasMesh && type != "mesh")
        model_.leftOut.add("shapes fitted to meshes, for which the meshes stand in");
    if (!hasMesh && (type == "hfield" || type == "sdf"))
        return std::nullopt;

    LinkShape shape{.name = cleanName(entry.own().text("name"), hasMesh ? cleanName(entry.text("mesh")) : type),
                    .pose = frame * model_.compiler.poseOf(entry),
                    .type = hasMesh ? ShapeType::Mesh : primitiveNamed(type)};
    if (hasMesh) {
        const Meshes::Asset& mesh = meshes_.of(entry);
        shape.mesh = mesh.data;
        shape.size = mesh.scale;
    } else if (shape.type == ShapeType::Plane) {
        const auto [across, along, gridSpacing] = entry.numbers<3>("size");
        const double endless = across > 0 && along > 0 ? 0 : widthAround(model_.robot);
        shape.size = {across > 0 ? 2 * across : endless, along > 0 ? 2 * along : endless, 1};
    } else {
        setExtents(shape, entry, frame);
    }
    shape.material = looks_.of(entry, shape);
    shape.isDrawn = entry.number("group") < firstHiddenGroup && shape.material->get(attr::opacity) > 0;
    if (hasMesh && shape.mesh.triangles.empty())
        makePlaceholder(shape);
    return shape;
}

Matter GeomReader::matterOf(const Entry& entry, const LinkShape& shape) {
    const auto [firstGroup, lastGroup] = model_.compiler.settings().numbers<2>("inertiagrouprange", {0, 5});
    const double group = entry.number("group");
    const double density = entry.amount("density", 1000);
    if (shape.type == ShapeType::Plane || group < firstGroup || group > lastGroup || entry.amount("mass", density) == 0)
        return {};
    Matter matter = shape.type == ShapeType::Mesh ? meshes_.of(entry).weighed().at({shape.pose, diagonal(shape.size)})
                                                  : primitiveMatterOf(shape).at({shape.pose});
    matter.volume = entry.amount("mass", density * matter.volume);
    return matter;
}

Geom GeomReader::read(const Entry& entry, const Pose& frame, bool isWeighed) {
    std::optional<LinkShape> shape = shapeOf(entry, frame);
    if (!shape)
        return {};
    resources_.countShapes(1, entry.own());
    const bool isPaired = paired_.contains(entry.own().text("name"));
    Geom geom{.matter = isWeighed ? matterOf(entry, *shape) : Matter(),
              .masks = {maskOf(entry, "contype"), maskOf(entry, "conaffinity")},
              .friction = entry.number("condim", 3) == 1 && !isPaired ? 0 : entry.numbers<3>("friction", {1})[0]};
    const bool collides = geom.masks != ContactMasks() || isPaired;
    if (collides && shape->type != ShapeType::Plane)
        shape->collision = shape->type == ShapeType::Mesh ? ShapeCollision::Hull : ShapeCollision::Auto;
    if (!shape->isDrawn)
        shape->material.reset();
    if (shape->isDrawn || shape->collision != ShapeCollision::None)
        geom.shapes.push_back(*shape);
    if (collides && shape->type == ShapeType::Plane)
        geom.shapes.push_back(groundBelow(*shape));
    return geom;
}

} // namespace orrery::robots::mjcf
