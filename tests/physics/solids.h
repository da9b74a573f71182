#pragma once

#include "engine/core/primitive_meshes.h"
#include "engine/geometry/proximity.h"
#include "engine/plan/body_parts.h"
#include "tests/support/scenes.h"

#include <random>

/// Random solids, and facts about them that owe nothing to the code that queries use.
namespace orrery::test {

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(random_()), -32);
    }
    Vec3 within(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Vec3 direction() { return normalize(within(1)); }
    Quat rotation() { return quatFromEuler(within(180)); }

private:
    std::mt19937 random_;
};

struct Solid {
    std::shared_ptr<const Collider> collider;
    Pose pose;

    static Solid of(const Shape& shape, const Pose& pose = {}, bool convex = true) {
        return {std::make_shared<Collider>(Collider{.parts = {{shape, {}, convex}}, .bounds = shape.boundsAt({})}),
                pose};
    }
    static Solid box(const Vec3& size, const Pose& pose = {}) {
        return of({ShapeType::Box, primitive::box(), size}, pose);
    }
    static Solid ball(double radius, const Vec3& centre) {
        return of({ShapeType::Sphere, primitive::sphere(), Vec3(2 * radius)}, {centre});
    }
    /// The body or terrain that is the first of these nodes.
    static Solid ofNodes(std::string_view nodes) {
        const Timeline timeline(sceneOf(nodes));
        ColliderRecipe recipe = colliderRecipe(timeline, 0, 0);
        recipe.bodyScale = timeline.placementAt(0, 0).scale();
        return {cook(recipe), timeline.placementAt(0, 0).pose};
    }

    static constexpr int convexKinds = 8;
    static Shape convexShape(int kind, const Vec3& size, Dice& dice) {
        switch (kind) {
        case 0: return {ShapeType::Box, primitive::box(), size};
        case 1: return {ShapeType::Sphere, primitive::sphere(), Vec3(size.x)};
        case 2: return {ShapeType::Ellipsoid, primitive::sphere(), size};
        case 3: return {ShapeType::Capsule, longCapsule, Vec3(size.x)};
        case 4: return {ShapeType::Capsule, longCapsule, size};
        case 5: return {ShapeType::Cylinder, primitive::cylinder(), size};
        case 6: return {ShapeType::Cone, primitive::cone(), size};
        default: break;
        }
        static const std::array hulls{hullOf(Dice(1)), hullOf(Dice(2)), hullOf(Dice(3)), hullOf(Dice(4))};
        return {ShapeType::Mesh, hulls[static_cast<std::size_t>(dice.below(4))], size};
    }

    operator PosedCollider() const { return {collider.get(), pose}; }
    Solid moved(const Vec3& offset) const { return {collider, {pose.position + offset, pose.rotation}}; }
    const Shape& shape() const { return collider->parts.front().shape; }

    /// The largest dot product of a direction with any of its points.
    double reach(const Vec3& direction) const {
        const Mat3 along = transpose(Mat3(direction, Vec3(0), Vec3(0)));
        return shape().boundsAt({.stretch = along * mat3_cast(pose.rotation)}).max.x + dot(direction, pose.position);
    }

    /// For a convex solid: zero inside, and otherwise about the distance to it.
    double outside(const Vec3& point) const {
        const Vec3 local = conjugate(pose.rotation) * (point - pose.position);
        const Vec3 scale = shape().meshScale;
        const Vec3 unit = local / scale;
        const auto pulledIn = [&](const Vec3& core, const Vec3& offset, double radius) {
            return distance(local, scale * (core + offset * std::min(radius / std::max(length(offset), 1e-300), 1.0)));
        };
        const double straight = std::max(shape().mesh->bounds().max.y - 0.5, 0.0);
        const Vec3 onSpine(0, std::clamp(unit.y, -straight, straight), 0);
        const Vec3 onAxis(0, std::clamp(unit.y, -0.5, 0.5), 0);
        if (shape().type == ShapeType::Box)
            return distance(local, scale * clamp(unit, -0.5, 0.5));
        if (shape().type == ShapeType::Cylinder)
            return pulledIn(onAxis, {unit.x, 0, unit.z}, 0.5);
        if (shape().type == ShapeType::Cone)
            return pulledIn(onAxis, {unit.x, 0, unit.z}, (0.5 - onAxis.y) / 2);
        if (shape().type != ShapeType::Mesh)
            return pulledIn(onSpine, unit - onSpine, 0.5);
        double furthest = 0;
        for (const Triangle& corners : shape().mesh->triangles) {
            const auto vertex = [&](int corner) { return Vec3(shape().mesh->vertices[corners[corner]]); };
            const Vec3 normal = normalize(cross(vertex(1) - vertex(0), vertex(2) - vertex(0)) / scale);
            furthest = std::max(furthest, dot(normal, local - scale * vertex(0)));
        }
        return furthest;
    }

private:
    /// Every triangle of some random points that has the rest behind it.
    static MeshPointer hullOf(Dice dice) {
        std::vector<Vec3f> points(12);
        for (Vec3f& point : points)
            point = dice.direction() / 2.0;
        std::vector<Triangle> faces;
        for (unsigned index = 0; index < 12 * 12 * 12; ++index) {
            const Triangle face(index % 12, index / 12 % 12, index / 144);
            const Vec3 corner = points[face.x];
            const Vec3 normal = cross(Vec3(points[face.y]) - corner, Vec3(points[face.z]) - corner);
            const auto isBehind = [&](const Vec3& point) { return dot(point - corner, normal) < 1e-12; };
            if (face.x < std::min(face.y, face.z) && face.y != face.z && std::ranges::all_of(points, isBehind))
                faces.push_back(face);
        }
        return Mesh::shared({Points(points), Triangles(faces)});
    }

    static inline const MeshPointer longCapsule = primitive::capsule(2.5);
};

/// A touch of convex solids is the first along a direction if its plane parts them and its point is on both.
/// This is how far it is from that.
inline double flawOf(const Touch& touch, const Solid& moving, const Vec3& direction, const Solid& target) {
    const Solid moved = moving.moved(touch.distance * direction);
    return std::max({std::abs(target.reach(touch.normal) + moved.reach(-touch.normal)), dot(touch.normal, direction),
                     std::abs(length(touch.normal) - 1), moved.outside(touch.point), target.outside(touch.point)});
}

} // namespace orrery::test
