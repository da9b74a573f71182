#include "editor/tools/collider_edits.h"

#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

Transform boxOf(const Tableau& tableau, std::size_t body) {
    const double spawn = tableau.timeline->occurrences()[body].node->get(attr::spawn);
    return colliderRecipe(*tableau.timeline, body, spawn).fittedBox();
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
    case ShapeType::None:
    case ShapeType::Box:
    case ShapeType::Ellipsoid:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return ColliderType::Box;
}

Vec3 tidy(const Vec3& vector) {
    return round(vector * 1e6) / 1e6;
}

} // namespace

std::optional<Pose> colliderFrame(const Tableau& tableau, const Path& body) {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    const std::size_t index = occurrences.find(body);
    if (index == noIndex || !occurrences[index].node->hasBody() || occurrences.inherits(index, attr::locked) ||
        tableau.placements[index].isFlat())
        return std::nullopt;
    return tableau.placements[index].child(boxOf(tableau, index)).pose;
}

Result<Scene> changeCollider(const Tableau& tableau, const Path& body, GizmoMode mode, const GizmoChange& change) {
    const std::size_t index = tableau.timeline->occurrences().find(body);
    const Placement& placement = tableau.placements[index];
    const Mat3 toNode = inverse(placement.linear());
    SceneBuilder draft(tableau.timeline->scene());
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
        node.set(attr::colliderSize, tidy(boxOf(tableau, index).scale * factors));
    }
    return draft.freeze();
}

} // namespace orrery
