#include "engine/authoring/create.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

Node part(std::string name, ShapeType type, const Vec3& position) {
    Node node(std::move(name));
    node.set(attr::component, true);
    node.set(attr::shapeType, toValue(type));
    node.set(attr::position, tidied(position));
    return node;
}

Node slab(std::string name, const Vec3& position, const Vec3& size) {
    Node node = part(std::move(name), ShapeType::Box, position);
    node.set(attr::shapeSize, tidied(size));
    return node;
}

Node upright(std::string name, ShapeType type, double radius, double bottom, double top) {
    Node node = part(std::move(name), type, {0, (bottom + top) / 2, 0});
    node.set(attr::shapeRadius, radius);
    node.set(attr::shapeHeight, top - bottom);
    return node;
}

NodeId addOwner(SceneBuilder& draft, std::string name, const Vec3& color) {
    Node owner(std::move(name));
    owner.set(attr::color, color);
    return draft.add(std::move(owner));
}

/// One metre up from the owner's origin.
void addArrow(SceneBuilder& draft, NodeId owner) {
    draft.add(upright("Shaft", ShapeType::Cylinder, 0.03, 0, 0.75), owner);
    draft.add(upright("Head", ShapeType::Cone, 0.09, 0.75, 1), owner);
}

void addAxes(SceneBuilder& draft, NodeId owner) {
    const auto addAxis = [&](std::string name, const Vec3& angles, const Vec3& color) {
        Node axis = part(std::move(name), ShapeType::None, Vec3(0));
        axis.set(attr::rotation, angles);
        axis.set(attr::color, color);
        addArrow(draft, draft.add(std::move(axis), owner));
    };
    addAxis("X", {0, 0, -90}, {0.9, 0.3, 0.3});
    addAxis("Y", {0, 0, 0}, {0.4, 0.78, 0.35});
    addAxis("Z", {90, 0, 0}, {0.3, 0.52, 0.92});
}

/// Open at the top.
void addHollowBox(SceneBuilder& draft, NodeId owner) {
    constexpr double width = 2;
    constexpr double height = 1;
    constexpr double wall = 0.1;
    constexpr double side = (width - wall) / 2;
    constexpr double middle = (height + wall) / 2;
    draft.add(slab("Bottom", {0, wall / 2, 0}, {width, wall, width}), owner);
    draft.add(slab("Left", {-side, middle, 0}, {wall, height - wall, width}), owner);
    draft.add(slab("Right", {side, middle, 0}, {wall, height - wall, width}), owner);
    draft.add(slab("Back", {0, middle, -side}, {width - 2 * wall, height - wall, wall}), owner);
    draft.add(slab("Front", {0, middle, side}, {width - 2 * wall, height - wall, wall}), owner);
}

/// Rising towards -Z.
void addStairs(SceneBuilder& draft, NodeId owner) {
    constexpr int steps = 6;
    constexpr double rise = 0.2;
    constexpr double tread = 0.4;
    for (int step = 1; step <= steps; ++step)
        draft.add(slab(fmt::format("Step {}", step), {0, step * rise / 2, ((steps + 1) / 2.0 - step) * tread},
                       {2, step * rise, tread}),
                  owner);
}

} // namespace

Scene prefab(Prefab kind) {
    SceneBuilder draft;
    switch (kind) {
    case Prefab::Arrow: addArrow(draft, addOwner(draft, "Arrow", {0.95, 0.75, 0.25})); break;
    case Prefab::Axes: addAxes(draft, addOwner(draft, "Axes", Vec3(1))); break;
    case Prefab::HollowBox: addHollowBox(draft, addOwner(draft, "Hollow box", {0.72, 0.56, 0.4})); break;
    case Prefab::Stairs: addStairs(draft, addOwner(draft, "Stairs", {0.68, 0.7, 0.74})); break;
    }
    return draft.freeze().value();
}

} // namespace orrery
