#include "engine/geometry/placed_part.h"

#include "engine/geometry/decomposition/decomposition.h"
#include "engine/geometry/decomposition/enclosure.h"

namespace orrery {
namespace {

/// By more than the rounding of a model's numbers would cause.
bool isSheared(const Mat3& stretch, const Bounds& bounds) {
    const Vec3 reach = glm::max(abs(bounds.min), abs(bounds.max));
    const Vec3 scale(stretch[0].x, stretch[1].y, stretch[2].z);
    const Mat3 shear = stretch - diagonal(scale);
    return largest(Mat3(abs(shear[0]), abs(shear[1]), abs(shear[2])) * reach) > 1e-5 * largest(abs(scale) * reach);
}

/// Turning two axes in their plane maps a ball onto itself, so they are turned until all are square (Hestenes).
ColliderPart ellipsoidAt(const MeshPointer& ball, const Placement& frame) {
    constexpr int turns = 18;
    Mat3 axes = frame.stretch;
    for (int turn = 0; turn < turns; ++turn) {
        Vec3& a = axes[turn % 3];
        Vec3& b = axes[(turn + 1) % 3];
        if (std::abs(dot(a, b)) <= 1e-15 * length(a) * length(b))
            continue;
        const double ratio = (dot(b, b) - dot(a, a)) / (2 * dot(a, b));
        const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt(1 + ratio * ratio));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        std::tie(a, b) = std::pair(cosine * (a - tangent * b), cosine * (b + tangent * a));
    }
    const Vec3 x = normalize(axes[0]);
    const Vec3 y = normalize(axes[1]);
    return {{ShapeType::Ellipsoid, ball, {length(axes[0]), length(axes[1]), length(axes[2])}},
            frame.pose * Pose{Vec3(0), normalize(quat_cast(Mat3(x, y, cross(x, y))))}};
}

} // namespace

std::optional<ColliderPart> placedPart(const Shape& shape, const Placement& placement, bool convex, bool isAnimated) {
    const Placement frame = shape.meshPlacement(placement);
    const Vec3 scale = frame.scale();
    if (!(smallest(abs(scale)) > 0))
        return std::nullopt;
    if (!isSheared(frame.stretch, shape.mesh->bounds()))
        return ColliderPart{{shape.type, shape.mesh, scale}, frame.pose, convex};
    if (convex && !isAnimated && (shape.type == ShapeType::Sphere || shape.type == ShapeType::Ellipsoid))
        return ellipsoidAt(shape.mesh, frame);

    MeshPointer mesh = shape.mesh;
    if (const ColliderRecipe::Source primitive{{shape.type, mesh}}; convex && shape.type != ShapeType::Mesh)
        mesh = Decomposition::whole({&primitive, 1})->hulls.front();
    return ColliderPart{
        {ShapeType::Mesh, mapped(*mesh, diagonal(1.0 / scale) * frame.stretch), scale}, frame.pose, convex};
}

} // namespace orrery
