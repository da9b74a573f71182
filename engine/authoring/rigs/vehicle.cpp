#include "engine/authoring/rigs/vehicle.h"

#include "engine/authoring/spaces.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/scene_builder.h"

#include <numbers>

namespace orrery {
namespace {

constexpr double wheelRadius = 0.38;
constexpr double wheelWidth = 0.28;
constexpr double axleOffset = 1.25;
constexpr double wheelOffset = 0.86;
constexpr double suspensionHz = 1.6;
constexpr double suspensionPace = 2 * std::numbers::pi * suspensionHz;
/// How far the chassis's weight presses its springs in. They start so, and the car does not sink when it is played.
constexpr double sag = 9.81 / (suspensionPace * suspensionPace);
/// The car's own bodies never touch, though in a 2D world they overlap.
const std::string carGroup = "vehicle";

constexpr Vec3 paint{0.92, 0.36, 0.2};
constexpr Vec3 rubber{0.13, 0.14, 0.16};
constexpr Vec3 plastic{0.2, 0.21, 0.24};
constexpr Vec3 glass{0.2, 0.33, 0.44};
constexpr Vec3 ivory{0.94, 0.93, 0.89};
constexpr Vec3 steel{0.76, 0.78, 0.82};

/// Adds the components of one node. They are only for show, unless they are made solid.
class Coachwork {
public:
    Coachwork(SceneBuilder& draft, NodeId owner) : draft_(draft), owner_(owner) {}

    Node& box(std::string name, const Vec3& position, const Vec3& size, const Vec3& color = Vec3(1), double tilt = 0) {
        Node& node = add(std::move(name), ShapeType::Box, position, {0, 0, tilt}, color);
        node.set(attr::shapeSize, size);
        return node;
    }

    /// It faces along X or Z.
    Node& disc(std::string name, const Vec3& position, int axis, double radius, double depth, const Vec3& color) {
        Node& node = add(std::move(name), ShapeType::Cylinder, position, 90.0 * unitAxis(2 - axis), color);
        node.set(attr::shapeRadius, radius);
        node.set(attr::shapeHeight, depth);
        return node;
    }

    static void makeSolid(Node& part) { part.attributes.reset(attr::shapeCollision); }

private:
    Node& add(std::string name, ShapeType type, const Vec3& position, const Vec3& angles, const Vec3& color) {
        Node node(std::move(name));
        node.set(attr::component, true);
        node.set(attr::shapeType, toValue(type));
        node.set(attr::shapeCollision, toValue(ShapeCollision::None));
        node.set(attr::position, tidied(position));
        node.set(attr::rotation, angles);
        node.set(attr::color, color);
        return draft_.edit(draft_.add(std::move(node), owner_));
    }

    SceneBuilder& draft_;
    NodeId owner_;
};

constexpr std::array sidesOfACar{std::pair("Left", -1.0), std::pair("Right", 1.0)};

/// These take the chassis's colour.
void addPanels(Coachwork car) {
    Coachwork::makeSolid(car.box("Tub", {0, 0.72, 0}, {3.7, 0.52, 1.4}));
    car.box("Bonnet", {1.17, 1, 0}, {1.26, 0.12, 1.2}, Vec3(1), -3);
    for (const auto& [side, sign] : sidesOfACar) {
        car.box(fmt::format("{} front pillar", side), {0.45, 1.22, sign * 0.635}, {0.09, 0.6, 0.07}, Vec3(1), 22);
        car.box(fmt::format("{} middle pillar", side), {-0.6, 1.23, sign * 0.635}, {0.12, 0.52, 0.07});
        car.box(fmt::format("{} rear pillar", side), {-1.68, 1.23, sign * 0.635}, {0.24, 0.52, 0.07});
    }
}

void addTrim(Coachwork car) {
    Coachwork::makeSolid(car.box("Cabin", {-0.72, 1.23, 0}, {2.1, 0.52, 1.28}, glass));
    car.box("Windscreen", {0.33, 1.18, 0}, {0.28, 0.58, 1.26}, glass, 22);
    Coachwork::makeSolid(car.box("Roof", {-0.71, 1.52, 0}, {2.26, 0.08, 1.38}, ivory));
    Coachwork::makeSolid(car.box("Front bumper", {1.92, 0.52, 0}, {0.2, 0.16, 1.7}, plastic));
    Coachwork::makeSolid(car.box("Rear bumper", {-1.9, 0.52, 0}, {0.16, 0.16, 1.7}, plastic));
    car.box("Grille", {1.85, 0.8, 0}, {0.04, 0.22, 0.68}, rubber);
    car.disc("Spare tyre", {-1.95, 0.98, 0}, 0, 0.33, 0.2, rubber);
    car.disc("Spare rim", {-1.96, 0.98, 0}, 0, 0.19, 0.2, steel);
    for (const auto& [side, sign] : sidesOfACar) {
        car.disc(fmt::format("{} headlamp", side), {1.85, 0.8, sign * 0.52}, 0, 0.115, 0.06, {1, 0.95, 0.72});
        car.box(fmt::format("{} tail lamp", side), {-1.85, 0.82, sign * 0.57}, {0.04, 0.2, 0.14}, {0.7, 0.08, 0.1});
        car.box(fmt::format("{} step", side), {0, 0.5, sign * 0.84}, {1.2, 0.06, 0.3}, plastic);
        for (const auto& [end, x] : {std::pair("front", axleOffset), {"rear", -axleOffset}}) {
            const std::string wing = fmt::format("{} {} wing", side, end);
            const double z = sign * 0.85;
            car.box(wing, {x, 0.92, z}, {0.74, 0.06, 0.32}, plastic);
            for (const double edge : {-1.0, 1.0})
                car.box(wing + (edge > 0 ? " ahead" : " behind"), {x + edge * 0.49, 0.715, z}, {0.5, 0.06, 0.32},
                        plastic, edge * -57);
        }
    }
}

Node carBody(std::string name, double mass) {
    Node body(std::move(name));
    body.set(attr::bodyType, toValue(BodyType::Dynamic));
    body.set(attr::bodyMass, mass);
    body.set(attr::colliderGroups, carGroup);
    body.set(attr::colliderIgnores, carGroup);
    return body;
}

void addWheel(SceneBuilder& draft, NodeId chassis, const std::string& place, const Vec3& hub) {
    Node body = carBody(place + " wheel", 20);
    body.set(attr::position, hub);
    body.set(attr::colliderFriction, 1.6);
    body.set(attr::colliderRollingFriction, 0.015);
    const NodeId wheel = draft.add(std::move(body), chassis);
    Coachwork parts(draft, wheel);
    Coachwork::makeSolid(parts.disc("Tyre", Vec3(0), 2, wheelRadius, wheelWidth, rubber));
    parts.disc("Rim", Vec3(0), 2, 0.23, 0.29, steel);
    parts.disc("Well", Vec3(0), 2, 0.19, 0.3, plastic);
    for (const int spokes : {0, 1, 2})
        parts.box(fmt::format("Spokes {}", spokes + 1), Vec3(0), {0.4, 0.06, 0.31}, steel, 60.0 * spokes);

    const bool isFront = hub.x > 0;
    const double pressed = std::round(sag * 1e5) / 1e5;
    Node joint(place + " axle", NodeType::Joint);
    joint.set(attr::position, tidied(hub - Vec3(0, pressed, 0)));
    joint.set(attr::rotation, Vec3(0, 180, 0));
    joint.set(attr::jointType, toValue(JointType::Wheel));
    joint.set(attr::jointA, numberOf(wheel));
    joint.set(attr::jointB, numberOf(chassis));
    joint.set(attr::jointStartOffset, Vec3(0, pressed, 0));
    joint.set(attr::jointSuspensionHz, suspensionHz);
    joint.set(attr::jointLimited, true);
    joint.set(attr::jointMinTravel, -0.04);
    joint.set(attr::jointMaxTravel, 0.22);
    joint.set(attr::jointThrottled, true);
    joint.set(attr::jointMotorTorque, 400.0);
    joint.set(attr::jointMaxSpin, 4500.0);
    joint.set(attr::jointSteerShare, isFront ? 1.0 : 0.0);
    // The front wheels lock first, which keeps the car straight.
    joint.set(attr::jointBrakeTorque, isFront ? 2400.0 : 1000.0);
    draft.add(std::move(joint), chassis);
}

} // namespace

Scene newVehicle() {
    SceneBuilder draft;
    Node body = carBody("Vehicle", 1200);
    body.set(attr::color, paint);
    body.set(attr::bodyVehicle, true);
    body.set(attr::bodyMassOrigin, toValue(MassOrigin::Node));
    body.set(attr::bodyMassOffset, Vec3(0, 0.5, 0));
    body.set(attr::colliderOwnGroups, true);
    const NodeId chassis = draft.add(std::move(body));
    addPanels({draft, chassis});
    addTrim({draft, draft.add(Node("Trim"), chassis)});
    for (const auto& [end, x] : {std::pair("Front", axleOffset), {"Rear", -axleOffset}})
        for (const auto& [side, sign] : sidesOfACar)
            addWheel(draft, chassis, fmt::format("{} {}", end, asciiLowerCase(side)),
                     {x, wheelRadius, sign * wheelOffset});
    return draft.freeze().value();
}

} // namespace orrery
