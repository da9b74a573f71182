#pragma once

#include "engine/geometry/shape.h"

#include <optional>

namespace orrery {

class ColliderGeometry;
class Voxels;
struct Collider;
struct Decomposition;

/// Of a backend that does the geometry of queries, triggers and characters itself.
using GeometryFactory = std::shared_ptr<const ColliderGeometry> (*)(const Collider&);

struct ColliderPart {
    Shape shape;        // Its scale includes the body's.
    Pose pose;          // In the body's frame.
    bool convex = true; // Otherwise only its triangles are solid.

    Placement meshPlacement(const Pose& body = {}) const { return shape.meshPlacement({body * pose}); }
};

struct MassDistribution {
    Vec3 centre{0};
    Mat3 inertia{1}; // Of one kilogram, about the centre.
    double volume = 0;
};

/// What a body collides with, the same for every backend.
struct Collider {
    std::vector<ColliderPart> parts;
    Bounds bounds;
    MassDistribution mass; // Of a simulated body only.
    /// Of terrain, whose parts are then the surface of these solid cells. Cell (0, 0, 0) has a corner at the origin.
    std::shared_ptr<const Voxels> voxels;
    Vec3 voxelSize{1};                                // With the body's scale, so possibly negative.
    std::shared_ptr<const ColliderGeometry> geometry; // Null unless its backend has a form of its own.
    /// What its parts are made from, held so that another scale or pose finds them again.
    std::vector<std::shared_ptr<const Decomposition>> decompositions;
    Digest key; // Of its recipe.
};

enum class ColliderType : std::uint8_t { Auto, Box, Sphere, Capsule, Cylinder, Cone, Hull, Mesh, Hulls };

/// Whether it is one solid fitted to the bounds of the shapes, and not made from the shapes themselves.
inline bool isFitted(ColliderType type) {
    using enum ColliderType;
    return type == Box || type == Sphere || type == Capsule || type == Cylinder || type == Cone;
}

/// All that a collider depends on. Writing one down is cheap; cooking it may not be.
struct ColliderRecipe {
    struct Source {
        Shape shape;
        Placement placement; // In the frame of the body's node.
        bool moves = false;  // Within the body. It then shares no hull with another source.
        MeshPointer rest;    // If its vertices move too: the mesh that is decomposed.
        bool isHull = false; // `Auto` wraps it, hollows and all.
    };

    ColliderType type = ColliderType::Auto;
    bool dynamic = false;
    std::size_t mostHulls = 16; // Only for that type.
    std::vector<Source> sources;
    Vec3 size{0};
    Vec3 offset{0};
    Quat rotation = noRotation;
    Vec3 massOffset{0};
    bool isMassOffsetAbsolute = false; // From the body's origin, and not from the middle of its matter.
    std::optional<Mat3> inertia;       // In place of its matter's, divided by the mass.
    bool isInertiaOfDensity = false;   // Divided by the density instead.
    Vec3 bodyScale{1};
    Vec3 bodyShear{0};       // How far X leans along Y and along Z, and Y along Z: the rest of the body's stretch.
    bool isAnimated = false; // It is one of a series, whose parts must correspond.
    std::shared_ptr<const Voxels> voxels; // Of terrain, in place of sources.
    double voxelSize = 1;
    GeometryFactory geometry = nullptr;

    void setBodyStretch(const Mat3& stretch);
    Mat3 bodyStretch() const;
    /// The frame, inside the body's node, of the box that a fitted collider fills: the unit cube maps onto it.
    Transform fittedBox() const;
    Digest digest() const;
};

/// Equal recipes share one collider.
std::shared_ptr<const Collider> cook(const ColliderRecipe& recipe);

} // namespace orrery
