#include "engine/geometry/mass.h"

#include <numbers>

namespace orrery {
namespace {

using std::numbers::pi;

Matter boxMatter(const Bounds& bounds) {
    const Vec3 size = glm::max(bounds.size(), std::max(1e-3 * largest(bounds.size()), 1e-6));
    return {size.x * size.y * size.z, bounds.centre(), diagonal(size * size / 12.0)};
}

Matter capsuleMatter(double straight) {
    const double tube = pi / 4 * straight;
    const double caps = pi / 6;
    const double across = tube / 16 + caps / 20;
    const double along = tube * straight * straight / 12 + caps * (0.05 + straight * straight / 4 + 3 * straight / 16);
    return {tube + caps, Vec3(0), diagonal(Vec3(across, along, across) / (tube + caps))};
}

Matter unscaledMatter(const Shape& shape) {
    const Mesh& mesh = *shape.mesh;
    switch (shape.type) {
    case ShapeType::Box: return boxMatter(mesh.bounds());
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
    case ShapeType::Capsule: return capsuleMatter(mesh.bounds().size().y - 1);
    case ShapeType::Cylinder: return {pi / 4, Vec3(0), diagonal({1.0 / 16, 1.0 / 12, 1.0 / 16})};
    case ShapeType::Cone: return {pi / 12, {0, -0.25, 0}, Mat3(3.0 / 80)};
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return Matter::within(mesh);
}

} // namespace

Matter Matter::of(const Shape& shape) {
    return unscaledMatter(shape).at(shape.meshPlacement({}));
}

/// Sums the tetrahedra between each triangle and the middle of the bounds.
Matter Matter::within(const Mesh& mesh) {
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
    const Matter box = boxMatter(mesh.bounds());
    if (std::abs(volume) < 1e-4 * box.volume)
        return box;
    const Vec3 centre = moment / volume;
    return {std::abs(volume), middle + centre, second / volume - outerProduct(centre, centre)};
}

Matter Matter::within(std::span<const MeshPointer> meshes) {
    std::vector<Matter> parts;
    for (const MeshPointer& mesh : meshes)
        parts.push_back(within(*mesh));
    return sum(parts);
}

Matter Matter::sum(std::span<const Matter> parts) {
    Matter whole;
    for (const Matter& part : parts)
        whole.volume += part.volume;
    if (whole.volume == 0)
        return whole;
    for (const Matter& part : parts)
        whole.centre += part.volume / whole.volume * part.centre;
    for (const Matter& part : parts) {
        const Vec3 arm = part.centre - whole.centre;
        whole.covariance += part.volume / whole.volume * (part.covariance + outerProduct(arm, arm));
    }
    return whole;
}

Matter Matter::at(const Placement& placement) const {
    const Mat3 linear = placement.linear();
    return {volume * std::abs(determinant(placement.stretch)), placement.apply(centre),
            linear * covariance * transpose(linear)};
}

MassDistribution Matter::distribution() const {
    if (volume == 0)
        return {};
    return {centre, Mat3(covariance[0].x + covariance[1].y + covariance[2].z) - covariance, volume};
}

} // namespace orrery
