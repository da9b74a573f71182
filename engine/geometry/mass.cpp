#include "engine/geometry/mass.h"

#include "engine/geometry/convex_hull.h"

#include <numbers>

namespace orrery {
namespace {

using std::numbers::pi;

struct Solid {
    double volume = 0;
    Vec3 centre{0};
    Mat3 covariance{0}; // The mean of x xᵀ about the centre.
};

Solid boxSolid(const Bounds& bounds) {
    const Vec3 size = glm::max(bounds.size(), std::max(1e-3 * largest(bounds.size()), 1e-6));
    return {size.x * size.y * size.z, bounds.centre(), diagonal(size * size / 12.0)};
}

Solid capsuleSolid(double straight) {
    const double tube = pi / 4 * straight;
    const double caps = pi / 6;
    const double across = tube / 16 + caps / 20;
    const double along = tube * straight * straight / 12 + caps * (0.05 + straight * straight / 4 + 3 * straight / 16);
    return {tube + caps, Vec3(0), diagonal(Vec3(across, along, across) / (tube + caps))};
}

/// Sums the tetrahedra between each triangle and the middle of the bounds.
Solid meshSolid(const Mesh& mesh) {
    const Vec3 middle = mesh.bounds().centre();
    double volume = 0;
    Vec3 moment(0);
    Mat3 second(0);
    for (const Triangle& triangle : mesh.triangles) {
        const Mat3 corners(Vec3(mesh.vertices[triangle.x]) - middle, Vec3(mesh.vertices[triangle.y]) - middle,
                           Vec3(mesh.vertices[triangle.z]) - middle);
        const double share = determinant(corners) / 6;
        const Vec3 sum = corners[0] + corners[1] + corners[2];
        volume += share;
        moment += share / 4 * sum;
        second += share / 20 * (corners * transpose(corners) + outerProduct(sum, sum));
    }
    const Solid box = boxSolid(mesh.bounds());
    if (volume < 1e-4 * box.volume)
        return box;
    const Vec3 centre = moment / volume;
    return {volume, middle + centre, second / volume - outerProduct(centre, centre)};
}

Solid unscaledSolid(const ColliderPart& part) {
    const Mesh& mesh = *part.shape.mesh;
    switch (part.shape.type) {
    case ShapeType::Box: return boxSolid(mesh.bounds());
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
    case ShapeType::Capsule: return capsuleSolid(mesh.bounds().size().y - 1);
    case ShapeType::Cylinder: return {pi / 4, Vec3(0), diagonal({1.0 / 16, 1.0 / 12, 1.0 / 16})};
    case ShapeType::Cone: return {pi / 12, {0, -0.25, 0}, Mat3(3.0 / 80)};
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return part.convex ? meshSolid(mesh) : meshSolid(*convexHull(mesh.vertices));
}

} // namespace

MassDistribution massDistribution(std::span<const ColliderPart> parts) {
    if (parts.empty())
        return {};
    std::vector<Solid> solids;
    double volume = 0;
    for (const ColliderPart& part : parts) {
        const Solid solid = unscaledSolid(part);
        const Placement frame = part.meshPlacement();
        const Mat3 linear = frame.linear();
        solids.push_back({solid.volume * std::abs(determinant(linear)), frame.apply(solid.centre),
                          linear * solid.covariance * transpose(linear)});
        volume += solids.back().volume;
    }
    Vec3 centre(0);
    for (const Solid& solid : solids)
        centre += solid.volume / volume * solid.centre;
    Mat3 covariance(0);
    for (const Solid& solid : solids) {
        const Vec3 arm = solid.centre - centre;
        covariance += solid.volume / volume * (solid.covariance + outerProduct(arm, arm));
    }
    return {centre, Mat3(covariance[0].x + covariance[1].y + covariance[2].z) - covariance, volume};
}

} // namespace orrery
