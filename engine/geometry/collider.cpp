#include "engine/geometry/collider.h"

#include "engine/core/primitive_meshes.h"
#include "engine/core/weak_cache.h"
#include "engine/geometry/convex_hull.h"
#include "engine/geometry/decomposition.h"
#include "engine/geometry/mass.h"
#include "engine/geometry/voxels/voxels.h"

#include <numbers>

namespace orrery {
namespace {

constexpr double thinnestFit = 1e-3;

Bounds boundsOfSources(const ColliderRecipe& recipe) {
    Bounds bounds;
    for (const auto& source : recipe.sources)
        bounds.add(source.shape.boundsAt(source.placement));
    return bounds.isEmpty() ? Bounds{Vec3(-0.5), Vec3(0.5)} : bounds;
}

/// Drops the shear of `placement`, and a part that it flattens.
void addPart(Collider& collider, Shape shape, const Placement& placement, bool convex) {
    shape.meshScale *= placement.scale();
    if (smallest(abs(shape.meshScale)) > 0)
        collider.parts.push_back({std::move(shape), placement.pose, convex});
}

void addTorusAsCapsules(Collider& collider, const Shape& torus, const Placement& placement) {
    constexpr int links = 24;
    const double tube = 2 * torus.mesh->bounds().max.y;
    const Shape link{ShapeType::Capsule, primitive::capsule(1 + 2 * std::numbers::pi / links / tube), Vec3(tube)};
    for (int index = 0; index < links; ++index) {
        const Quat turn = quatFromEuler({0, 360.0 * index / links, 0});
        const Transform local{turn * Vec3(1, 0, 0), turn * quatFromEuler({90, 0, 0})};
        addPart(collider, link, torus.meshPlacement(placement).child(local), true);
    }
}

void addAsItself(Collider& collider, Shape shape, const Placement& placement, bool dynamic) {
    const bool isHollow =
        shape.type == ShapeType::Mesh || shape.type == ShapeType::Torus || shape.type == ShapeType::Plane;
    if (dynamic && shape.type == ShapeType::Torus)
        return addTorusAsCapsules(collider, shape, placement);
    if (dynamic && shape.type == ShapeType::Mesh)
        shape.mesh = convexHull(shape.mesh->vertices);
    addPart(collider, std::move(shape), placement, dynamic || !isHollow);
}

Shape hullOfSources(const ColliderRecipe& recipe) {
    std::vector<Vec3f> points;
    for (const auto& source : recipe.sources) {
        const Placement frame = source.shape.meshPlacement(source.placement);
        for (const Vec3f& vertex : source.shape.mesh->vertices)
            points.emplace_back(frame.apply(vertex));
    }
    return {ShapeType::Mesh, convexHull(Points(std::move(points)))};
}

Shape fittedShape(ColliderType type, const Vec3& size) {
    const double width = std::max(size.x, size.z);
    switch (type) {
    case ColliderType::Sphere: return {ShapeType::Sphere, primitive::sphere(), Vec3(largest(size))};
    case ColliderType::Capsule:
        return {ShapeType::Capsule, primitive::capsule(std::max(size.y / width, 1.0)), Vec3(width)};
    case ColliderType::Cylinder: return {ShapeType::Cylinder, primitive::cylinder(), {width, size.y, width}};
    case ColliderType::Cone: return {ShapeType::Cone, primitive::cone(), {width, size.y, width}};
    case ColliderType::Auto:
    case ColliderType::Box:
    case ColliderType::Hull:
    case ColliderType::Mesh:
    case ColliderType::Hulls: break;
    }
    return {ShapeType::Box, primitive::box(), size};
}

/// Returns what its mass is spread through.
std::vector<ColliderPart> addHulls(Collider& collider, const ColliderRecipe& recipe, const Placement& placement) {
    const auto decomposition = Decomposition::of(recipe.sources, recipe.mostHulls);
    // Each part holds the whole, so that another scale or offset finds it again.
    for (const MeshPointer& hull : decomposition->hulls)
        addPart(collider, {ShapeType::Mesh, MeshPointer(decomposition, hull.get())}, placement, true);
    Collider whole;
    for (const MeshPointer& mesh : decomposition->matter)
        addPart(whole, {ShapeType::Mesh, mesh}, placement, true);
    return whole.parts;
}

/// Returns what its mass is spread through, if not its parts.
std::vector<ColliderPart> addParts(Collider& collider, const ColliderRecipe& recipe) {
    const Placement body{.stretch = diagonal(recipe.bodyScale)};
    const Vec3 pivot = recipe.rotation == noRotation ? Vec3(0) : boundsOfSources(recipe).centre();
    const Placement moved = body.child({pivot + recipe.offset, recipe.rotation}).child({-pivot});
    if (recipe.voxels) {
        for (const MeshPointer& mesh : recipe.voxels->meshes())
            addPart(collider, {ShapeType::Mesh, mesh, Vec3(recipe.voxelSize)}, body, false);
        collider.voxels = collider.parts.empty() ? nullptr : recipe.voxels;
        collider.voxelSize = recipe.voxelSize * recipe.bodyScale;
    } else if (recipe.type == ColliderType::Auto || recipe.type == ColliderType::Mesh) {
        for (const auto& [shape, inNode] : recipe.sources) {
            const Placement placement = moved.child({inNode.pose.position, inNode.pose.rotation, inNode.scale()});
            if (recipe.type == ColliderType::Auto)
                addAsItself(collider, shape, placement, recipe.dynamic);
            else
                addPart(collider, {ShapeType::Mesh, shape.mesh, shape.meshScale}, placement, false);
        }
    } else if (isFitted(recipe.type)) {
        const Transform box = recipe.fittedBox();
        addPart(collider, fittedShape(recipe.type, box.scale), body.child({box.position, box.rotation}), true);
    } else if (recipe.type == ColliderType::Hulls) {
        return addHulls(collider, recipe, moved);
    } else if (!recipe.sources.empty()) {
        addPart(collider, hullOfSources(recipe), moved, true);
    }
    return {};
}

} // namespace

Transform ColliderRecipe::fittedBox() const {
    const Bounds bounds = boundsOfSources(*this);
    const Vec3 fitted = glm::max(bounds.size(), thinnestFit * largest(bounds.size()));
    return {bounds.centre() + offset, rotation, mix(size, glm::max(fitted, 1e-6), equal(size, Vec3(0)))};
}

Digest ColliderRecipe::digest() const {
    Hasher hasher;
    hasher.add(type, dynamic, mostHulls, size, offset, rotation, massOffset, bodyScale,
               voxels ? voxels->key() : Digest(), voxelSize);
    hasher.add(geometry != nullptr);
    for (const auto& [shape, placement] : sources)
        hasher.add(shape.type, shape.mesh->vertices.digest(), shape.mesh->triangles.digest(), shape.meshScale,
                   placement);
    return hasher.digest();
}

std::shared_ptr<const Collider> cook(const ColliderRecipe& recipe) {
    static WeakCache<Collider> cache;
    return cache.get(recipe.digest(), [&] {
        auto collider = std::make_shared<Collider>();
        const std::vector<ColliderPart> solid = addParts(*collider, recipe);
        for (const ColliderPart& part : collider->parts)
            collider->bounds.add(part.shape.boundsAt({part.pose}));
        if (recipe.dynamic) {
            collider->mass = massDistribution(solid.empty() ? collider->parts : solid);
            collider->mass.centre += recipe.massOffset * recipe.bodyScale;
        }
        if (recipe.geometry)
            collider->geometry = recipe.geometry(*collider);
        return collider;
    });
}

} // namespace orrery
