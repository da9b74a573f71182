#include "engine/timeline/roles.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/shape.h"

namespace orrery {
namespace {

Role::Drawing drawingOf(const Node& node) {
    using enum Role::Drawing;
    if (node.type == NodeType::Terrain)
        return Terrain;
    const ShapeType shape = node.get(attr::shapeType);
    if (shape != ShapeType::Mesh)
        return shape == ShapeType::None ? Nothing : Surface;
    if (!node.get(attr::shapeTriangles).empty())
        return Surface;
    return node.get(attr::shapeVertices).empty() ? Nothing : Sketch;
}

} // namespace

Role Role::of(const Node& node) {
    Role part{.type = node.type, .drawing = drawingOf(node)};
    part.isActor = node.type != NodeType::Mob && node.type != NodeType::Camera && node.type != NodeType::Light;
    for (const auto& [attribute, value] : node.attributes.entries()) {
        part.isActor |= attribute == &attr::bodyType || attribute == &attr::scriptSource ||
                        attribute == &attr::bodyMass || attribute == &attr::colliderType;
        part.changesLook |= attribute == &attr::spawn || attribute == &attr::despawn;
        part.isBone |= attribute == &attr::bone;
        part.isSkinned |= attribute == &attr::skinWeights && part.drawing == Drawing::Surface &&
                          node.get(attr::shapeType) == ShapeType::Mesh;
    }
    for (const Track& track : node.tracks) {
        part.isActor |= track.attribute == &attr::bodyType;
        part.changesLook |=
            track.attribute == &attr::visible || track.attribute == &attr::color || track.attribute == &attr::opacity;
    }
    part.moves = node.hasKeyedTransform() || (part.isActor && node.isMovedByPhysics());
    return part;
}

bool Role::isFitting() const {
    return type == NodeType::Joint || type == NodeType::Probe || type == NodeType::Push ||
           (type >= NodeType::Transmitter && type <= NodeType::ReceiverGrid);
}

bool playsSameRole(const Node& before, const Node& after) {
    return Role::of(before) == Role::of(after) && before.type != NodeType::Terrain &&
           before.children == after.children && before.isFlat(false) == after.isFlat(false) &&
           before.isFlat(true) == after.isFlat(true) && before.get(attr::skinBones) == after.get(attr::skinBones);
}

} // namespace orrery
