#include "editor/tools/collider_edits.h"

#include "engine/scene/scene_builder.h"
#include "engine/simulation/body_parts.h"

namespace orrery {
namespace {

Transform boxOf(const Snapshot& snapshot, std::size_t body) {
    const double spawn = snapshot.timeline->occurrences()[body].node->get(attr::spawn);
    return colliderRecipe(*snapshot.timeline, body, spawn).fittedBox();
}

ColliderType sizedType(const Node& node) {
    const ColliderType type = node.get(attr::colliderType);
    if (isFitted(type))
        return type;
    switch (node.get(attr::shapeType)) {
    case ShapeType::Sphere: return ColliderType::Sphere;
    case ShapeType::Capsule: return ColliderType::Capsule;
    case ShapeType::Cylinder: return ColliderType::Cylinder;
    case ShapeType::Cone: return ColliderType::Cone;
    default: return ColliderType::Box;
    }
}

Vec3 tidy(const Vec3& vector) {
    return round(vector * 1e6) / 1e6;
}

} // namespace

std::optional<Pose> colliderFrame(const Snapshot& snapshot, const Path& body) {
    const Occurrences& occurrences = snapshot.timeline->occurrences();
    const std::size_t index = occurrences.find(body);
    if (index == noIndex || !occurrences[index].node->hasBody() || occurrences.inherits(index, attr::locked) ||
        snapshot.placements[index].isFlat())
        return std::nullopt;
    return snapshot.placements[index].child(boxOf(snapshot, index)).pose;
}

Result<Scene> changeCollider(const Snapshot& snapshot, const Path& body, GizmoMode mode, const GizmoChange& change) {
    const std::size_t index = snapshot.timeline->occurrences().find(body);
    const Placement& placement = snapshot.placements[index];
    const Mat3 toNode = inverse(placement.linear());
    SceneBuilder draft(snapshot.timeline->scene());
    Node& node = draft.edit(body.back());
    if (mode == GizmoMode::Move) {
        node.set(attr::colliderOffset, tidy(node.get(attr::colliderOffset) + toNode * change.offset));
    } else if (mode == GizmoMode::Rotate) {
        const Vec3 axis = normalize(toNode * change.axis * determinant(toNode)); // A mirror reverses turns.
        node.set(attr::colliderRotation,
                 tidy(eulerFromQuat(rotationAbout(axis, change.degrees) * node.get(attr::colliderRotation))));
    } else {
        // Axes that a round collider keeps equal grow and shrink together.
        const ColliderType type = sizedType(node);
        Vec3 factors = change.factors;
        if (type == ColliderType::Sphere)
            factors = Vec3(largest(factors) > 1 ? largest(factors) : smallest(factors));
        else if (type != ColliderType::Box)
            factors.x = factors.z = factors.x != 1 ? factors.x : factors.z;
        node.set(attr::colliderType, toValue(type));
        node.set(attr::colliderSize, tidy(boxOf(snapshot, index).scale * factors));
    }
    return draft.freeze();
}

} // namespace orrery
