#include "engine/geometry/collider.h"

#include "engine/core/primitive_meshes.h"
#include "engine/core/weak_cache.h"
#include "engine/geometry/decomposition/bending.h"
#include "engine/geometry/decomposition/decomposition.h"
#include "engine/geometry/placed_part.h"
#include "engine/geometry/voxels/voxels.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace orrery {
namespace {

constexpr double thinnestFit = 1e-3;
/// For `auto`.
constexpr std::size_t mostHullsOfAMesh = 128;
constexpr std::size_t mostHullsOfABody = 512;

Bounds boundsOfSources(const ColliderRecipe& recipe) {
    Bounds bounds;
    for (const auto& source : recipe.sources)
        bounds.add(source.shape.boundsAt(source.placement));
    return bounds.isEmpty() ? Bounds{Vec3(-0.5), Vec3(0.5)} : bounds;
}

/// `inner`, shear and all, as seen from outside `outer`.
Placement composed(const Placement& outer, const Placement& inner) {
    Placement placement = outer.child({inner.pose.position, inner.pose.rotation});
    placement.stretch *= inner.stretch;
    return placement;
}

bool keepsAngles(const Placement& frame) {
    const Mat3 squares = transpose(frame.stretch) * frame.stretch;
    const Mat3 excess = squares - Mat3(squares[0].x);
    return largest(abs(excess[0]) + abs(excess[1]) + abs(excess[2])) <= 1e-6 * squares[0].x;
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

/// Makes the parts of one recipe, and weighs them.
class Cook {
public:
    using Source = ColliderRecipe::Source;

    Cook(const ColliderRecipe& recipe, Collider& collider)
        : recipe_(recipe), collider_(collider), body_{.stretch = recipe.bodyStretch()} {
        const Vec3 pivot = recipe.rotation == noRotation ? Vec3(0) : boundsOfSources(recipe).centre();
        shapes_ = body_.child({pivot + recipe.offset, recipe.rotation}).child({-pivot});
    }

    Matter addParts() && {
        if (recipe_.voxels) {
            addTerrain();
        } else if (isFitted(recipe_.type)) {
            const Transform box = recipe_.fittedBox();
            addSolid(fittedShape(recipe_.type, box.scale), body_.child({box.position, box.rotation}));
        } else if (recipe_.type == ColliderType::Hull) {
            addWrapped(Decomposition::whole);
        } else if (recipe_.type == ColliderType::Hulls) {
            addWrapped([&](Decomposition::Sources sources) { return Decomposition::of(sources, recipe_.mostHulls); });
        } else if (recipe_.type == ColliderType::Auto && recipe_.dynamic) {
            addAsSolids();
        } else {
            for (const Source& source : recipe_.sources)
                addAsDrawn(source);
        }
        return Matter::sum(matter_);
    }

private:
    void addPart(const Shape& shape, const Placement& placement, bool convex) {
        if (auto part = placedPart(shape, placement, convex, recipe_.isAnimated))
            collider_.parts.push_back(*std::move(part));
    }

    void addSolid(const Shape& shape, const Placement& placement) {
        addPart(shape, placement, true);
        if (recipe_.dynamic)
            matter_.push_back(Matter::of(shape).at(placement));
    }

    void addHulls(const Decomposition& decomposition, const Placement& placement) {
        for (const MeshPointer& hull : decomposition.hulls)
            addPart({ShapeType::Mesh, hull}, placement, true);
        matter_.push_back(decomposition.matter.at(placement));
    }

    const Decomposition& held(Decomposition::Pointer decomposition) {
        return *collider_.decompositions.emplace_back(std::move(decomposition));
    }

    /// In the frame of the source's own mesh, so that it does not depend on where that is.
    Decomposition decomposedAlone(const Source& source, const auto& decompose) {
        const Source alone{{ShapeType::Mesh, source.rest ? source.rest : source.shape.mesh}};
        const Decomposition& atRest = held(decompose(std::span(&alone, 1)));
        return source.rest ? bent(atRest, *source.rest, *source.shape.mesh) : atRest;
    }

    Placement meshFrameOf(const Source& source) const {
        return source.shape.meshPlacement(composed(shapes_, source.placement));
    }

    /// The cells of sheared terrain are no longer boxes, so only its surface is solid.
    void addTerrain() {
        for (const MeshPointer& mesh : recipe_.voxels->meshes())
            addPart({ShapeType::Mesh, mesh, Vec3(recipe_.voxelSize)}, body_, false);
        const bool isSquare = largest(abs(recipe_.bodyShear)) <= 1e-5 * largest(abs(recipe_.bodyScale));
        collider_.voxels = !collider_.parts.empty() && isSquare ? recipe_.voxels : nullptr;
        collider_.voxelSize = recipe_.voxelSize * recipe_.bodyScale;
    }

    void addWrapped(const auto& decompose) {
        std::vector<Source> still;
        std::ranges::remove_copy_if(recipe_.sources, std::back_inserter(still), &Source::moves);
        addHulls(held(decompose(still)), shapes_);
        for (const Source& source : recipe_.sources)
            if (source.moves)
                addHulls(decomposedAlone(source, decompose), meshFrameOf(source));
    }

    /// Triangles weigh as their hull does, since they may not be closed.
    void addAsDrawn(const Source& source) {
        const Shape& shape = source.shape;
        const Placement placement = composed(shapes_, source.placement);
        if (source.isHull && recipe_.type == ColliderType::Auto)
            return addHulls(decomposedAlone(source, Decomposition::whole), meshFrameOf(source));
        if (recipe_.type == ColliderType::Mesh)
            addPart({ShapeType::Mesh, shape.mesh, shape.meshScale}, placement, false);
        else
            addPart(shape, placement,
                    shape.type != ShapeType::Mesh && shape.type != ShapeType::Torus && shape.type != ShapeType::Plane);
        if (recipe_.dynamic)
            matter_.push_back(decomposedAlone(source, Decomposition::whole).matter.at(meshFrameOf(source)));
    }

    void addAsSolids() {
        const auto isMesh = [](const Source& source) { return source.shape.type == ShapeType::Mesh; };
        std::vector<Source> others;
        std::vector<Source> meshes; // Those that keep still.
        for (const Source& source : recipe_.sources) {
            if (source.isHull)
                addAsDrawn(source);
            else
                (isMesh(source) && !source.moves ? meshes : others).push_back(source);
        }
        std::vector<Source> patches;
        const auto numbers = meshes.size() > 1 ? patchesAmong(meshes) : nullptr;
        for (std::size_t index = 0; index < meshes.size(); ++index)
            (numbers && std::ranges::binary_search(*numbers, index) ? patches : others).push_back(meshes[index]);

        // In few steps, so that one mesh more seldom changes the hulls of the others.
        const std::size_t sharers = std::bit_ceil(static_cast<std::size_t>(std::ranges::count_if(others, isMesh)));
        const auto decompose = [&](Decomposition::Sources sources) {
            return Decomposition::ofHollows(
                sources, std::clamp(mostHullsOfABody / sharers, fewestHullsOfAHollow, mostHullsOfAMesh));
        };
        if (!patches.empty())
            addHulls(held(decompose(patches)), shapes_);
        for (const Source& source : others) {
            const bool isTorus = source.shape.type == ShapeType::Torus;
            if (const Placement frame = meshFrameOf(source); isTorus && !recipe_.isAnimated && keepsAngles(frame))
                addRingOfCapsules(*source.shape.mesh, frame);
            else if (isTorus || isMesh(source))
                addHulls(decomposedAlone(source, decompose), frame);
            else
                addSolid(source.shape, composed(shapes_, source.placement));
        }
    }

    void addRingOfCapsules(const Mesh& torus, const Placement& frame) {
        constexpr int links = 24;
        const double tube = 2 * torus.bounds().max.y;
        const Shape link{ShapeType::Capsule, primitive::capsule(1 + 2 * std::numbers::pi / links / tube), Vec3(tube)};
        for (int index = 0; index < links; ++index) {
            const Quat turn = quatFromEuler({0, 360.0 * index / links, 0});
            addSolid(link, frame.child({turn * Vec3(1, 0, 0), turn * quatFromEuler({90, 0, 0})}));
        }
    }

    const ColliderRecipe& recipe_;
    Collider& collider_;
    Placement body_;
    Placement shapes_; // The body's frame, after the collider's offset and rotation.
    std::vector<Matter> matter_;
};

MassDistribution massOf(const ColliderRecipe& recipe, const Matter& matter) {
    MassDistribution mass = matter.distribution();
    mass.centre = (recipe.isMassOffsetAbsolute ? Vec3(0) : mass.centre) + recipe.bodyStretch() * recipe.massOffset;
    if (recipe.inertia)
        mass.inertia = *recipe.inertia / (recipe.isInertiaOfDensity && mass.volume > 0 ? mass.volume : 1);
    return mass;
}

} // namespace

void ColliderRecipe::setBodyStretch(const Mat3& stretch) {
    bodyScale = {stretch[0].x, stretch[1].y, stretch[2].z};
    bodyShear = Vec3(stretch[1].x, stretch[2].x, stretch[2].y) + 0.0;
}

Mat3 ColliderRecipe::bodyStretch() const {
    return {bodyScale.x, 0, 0, bodyShear.x, bodyScale.y, 0, bodyShear.y, bodyShear.z, bodyScale.z};
}

Transform ColliderRecipe::fittedBox() const {
    const Bounds bounds = boundsOfSources(*this);
    const Vec3 fitted = glm::max(bounds.size(), thinnestFit * largest(bounds.size()));
    return {bounds.centre() + offset, rotation, mix(size, glm::max(fitted, 1e-6), equal(size, Vec3(0)))};
}

Digest ColliderRecipe::digest() const {
    Hasher hasher;
    hasher.add(type, dynamic, mostHulls, size, offset, rotation, massOffset, bodyScale, bodyShear, isAnimated,
               voxels ? voxels->key() : Digest(), voxelSize);
    hasher.add(geometry != nullptr, isMassOffsetAbsolute, inertia.has_value(), inertia.value_or(Mat3(0)),
               isInertiaOfDensity);
    for (const auto& [shape, placement, moves, rest, isHull] : sources)
        hasher.add(shape.type, shape.mesh->vertices.digest(), shape.mesh->triangles.digest(), shape.meshScale,
                   placement, moves, rest ? rest->vertices.digest() : Digest(), isHull);
    return hasher.digest();
}

std::shared_ptr<const Collider> cook(const ColliderRecipe& recipe) {
    static WeakCache<Collider> cache;
    const Digest key = recipe.digest();
    return cache.get(key, [&] {
        auto collider = std::make_shared<Collider>();
        collider->key = key;
        const Matter matter = Cook(recipe, *collider).addParts();
        for (const ColliderPart& part : collider->parts)
            collider->bounds.add(part.shape.boundsAt({part.pose}));
        if (recipe.dynamic)
            collider->mass = massOf(recipe, matter);
        if (recipe.geometry)
            collider->geometry = recipe.geometry(*collider);
        return collider;
    });
}

} // namespace orrery
