#include "engine/authoring/create.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/names.h"
#include "engine/authoring/physics/flat.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/node_shape.h"

namespace orrery {
namespace {

struct ShapeStyle {
    std::string_view name;
    Vec3 color;
};

ShapeStyle styleOf(ShapeType type) {
    switch (type) {
    case ShapeType::None: break;
    case ShapeType::Box: return {"Box", {0.85, 0.6, 0.33}};
    case ShapeType::Sphere: return {"Sphere", {0.33, 0.58, 0.88}};
    case ShapeType::Ellipsoid: return {"Ellipsoid", {0.58, 0.5, 0.86}};
    case ShapeType::Capsule: return {"Capsule", {0.35, 0.74, 0.68}};
    case ShapeType::Cylinder: return {"Cylinder", {0.48, 0.74, 0.42}};
    case ShapeType::Cone: return {"Cone", {0.92, 0.5, 0.3}};
    case ShapeType::Pyramid: return {"Pyramid", {0.9, 0.77, 0.38}};
    case ShapeType::Prism: return {"Prism", {0.4, 0.72, 0.85}};
    case ShapeType::Torus: return {"Torus", {0.87, 0.45, 0.58}};
    case ShapeType::Plane: return {"Plane", {0.66, 0.68, 0.71}};
    case ShapeType::Mesh: return {"Mesh", {0.75, 0.75, 0.75}};
    }
    return {"Group", Vec3(1)};
}

Node posed(Node node, const Vec3& position, const Vec3& angles) {
    node.set(attr::position, position);
    node.set(attr::rotation, angles);
    return node;
}

} // namespace

Node newShape(ShapeType type) {
    const ShapeStyle style = styleOf(type);
    Node node{std::string(style.name)};
    node.set(attr::shapeType, toValue(type));
    node.set(attr::color, style.color);
    if (type == ShapeType::Ellipsoid)
        node.set(attr::shapeSize, Vec3(1.4, 0.8, 1));
    if (type == ShapeType::Plane)
        node.set(attr::shapeSize, Vec3(4, 1, 4));
    if (type == ShapeType::Capsule) {
        node.set(attr::shapeRadius, 0.35);
        node.set(attr::shapeHeight, 1.5);
    }
    if (const Shape shape = shapeOfNode(node); shape.mesh) // Meshes are single precision, hence the rounding.
        node.set(attr::position, Vec3(0, std::round(shape.size().y * 500) / 1000, 0));
    return node;
}

Node newGroup() {
    return Node("Group");
}

Node newPhysicsRoot() {
    return Node("World", NodeType::PhysicsRoot);
}

Node newCamera() {
    return posed(Node("Camera", NodeType::Camera), {6, 4, 6}, {-25, 45, 0});
}

Node newLight(LightType type) {
    const auto light = [&](std::string name, double intensity) {
        Node node(std::move(name), NodeType::Light);
        node.set(attr::lightType, toValue(type));
        node.set(attr::lightIntensity, intensity);
        return node;
    };
    // Point and spot lights fade with the square of the distance, so these light the origin about fully.
    switch (type) {
    case LightType::Directional: return posed(light("Sun", 1), {3, 6, 3}, {-55, 45, 0});
    case LightType::Point: return posed(light("Point light", 15), {2, 3, 2}, Vec3(0));
    case LightType::Spot: return posed(light("Spot light", 25), {0, 5, 0}, {-90, 0, 0});
    case LightType::Ambient: break;
    }
    return posed(light("Ambient light", 0.3), {0, 4, 0}, Vec3(0));
}

Node newFloor() {
    Node floor("Floor");
    floor.set(attr::position, Vec3(0, -0.25, 0));
    floor.set(attr::color, Vec3(0.55, 0.57, 0.6));
    floor.set(attr::shapeType, toValue(ShapeType::Box));
    floor.set(attr::shapeSize, Vec3(20, 0.5, 20));
    floor.set(attr::bodyType, toValue(BodyType::Static));
    return floor;
}

Node newCharacter() {
    Node character = newShape(ShapeType::Capsule);
    character.name = "Character";
    character.set(attr::bodyType, toValue(BodyType::Character));
    character.set(attr::bodyVelocity, Vec3(1, 0, 0));
    return character;
}

Node newTrigger(Zone zone) {
    constexpr std::array<ShapeStyle, 3> styles{
        {{"Trigger", {0.95, 0.78, 0.3}}, {"Wind zone", {0.45, 0.8, 0.95}}, {"Gravity zone", {0.7, 0.5, 0.95}}}};
    const ShapeStyle& style = styles[static_cast<std::size_t>(zone)];
    Node trigger{std::string(style.name)};
    trigger.set(attr::position, Vec3(0, 1.5, 0));
    trigger.set(attr::color, style.color);
    trigger.set(attr::opacity, 0.25);
    trigger.set(attr::shapeType, toValue(ShapeType::Box));
    trigger.set(attr::shapeSize, Vec3(3));
    trigger.set(attr::bodyType, toValue(BodyType::Static));
    trigger.set(attr::colliderTrigger, true);
    if (zone == Zone::Wind)
        trigger.set(attr::triggerWind, Vec3(8, 0, 0));
    if (zone == Zone::Gravity) {
        trigger.set(attr::triggerOwnGravity, true);
        trigger.set(attr::triggerGravity, Vec3(0, 3, 0));
    }
    return trigger;
}

Result<Edited> addNode(const Scene& scene, Node node, const Path& parent) {
    ORRERY_TRY(checkPath(scene, parent));
    node.name = NamePool::ofChildren(scene, parent).claim(node.name);
    node.children.clear();
    if (node.hasBody() && wantsFlatBodies(scene, parent))
        node.set(attr::bodyDimensions, std::int64_t{2});
    SceneBuilder draft(scene);
    const NodeId id = draft.add(std::move(node), nodeAt(parent));
    return finish(draft, {childPath(parent, id)});
}

} // namespace orrery
