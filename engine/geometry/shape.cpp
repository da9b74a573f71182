#include "engine/geometry/shape.h"

namespace orrery {
namespace {

/// The largest dot product of `direction` with a point of the unscaled round primitive.
double reach(const Shape& shape, const Vec3& direction) {
    const double sideways = length(Vec2(direction.x, direction.z)) / 2;
    switch (shape.type) {
    case ShapeType::Capsule: return length(direction) / 2 + std::abs(direction.y) * (shape.mesh->bounds().max.y - 0.5);
    case ShapeType::Cylinder: return sideways + std::abs(direction.y) / 2;
    case ShapeType::Cone: return std::max(direction.y / 2, sideways - direction.y / 2);
    case ShapeType::None:
    case ShapeType::Box:
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return length(direction) / 2;
}

} // namespace

Bounds Shape::boundsAt(const Placement& placement) const {
    const Placement frame = meshPlacement(placement);
    if (type == ShapeType::Box || type == ShapeType::Plane)
        return transformed(mesh->bounds(), frame);

    const Mat3 linear = frame.linear();
    Bounds bounds;
    if (type >= ShapeType::Sphere && type <= ShapeType::Cone) {
        const Mat3 rows = transpose(linear);
        for (int axis = 0; axis < 3; ++axis) {
            bounds.min[axis] = -reach(*this, -rows[axis]);
            bounds.max[axis] = reach(*this, rows[axis]);
        }
    } else {
        for (const Vec3f& vertex : mesh->vertices)
            bounds.add(linear * Vec3(vertex));
    }
    return {bounds.min + frame.pose.position, bounds.max + frame.pose.position};
}

Bounds transformed(const Bounds& local, const Placement& frame) {
    const Mat3 linear = frame.linear();
    const Vec3 centre = frame.pose.position + linear * local.centre();
    // glm::abs branches on each sign, which cannot be foreseen.
    const auto unsign = [](const Vec3& axis) { return Vec3(std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)); };
    const Vec3 half = Mat3(unsign(linear[0]), unsign(linear[1]), unsign(linear[2])) * (local.size() / 2.0);
    return {centre - half, centre + half};
}

} // namespace orrery
