#pragma once

#include "engine/core/mesh.h"
#include "engine/core/placement.h"

#include <array>

namespace orrery {

enum class ShapeType : std::uint8_t {
    None,
    Box,
    Sphere,
    Ellipsoid,
    Capsule,
    Cylinder,
    Cone,
    Pyramid,
    Prism,
    Torus,
    Plane,
    Mesh
};

inline constexpr std::array<std::string_view, 12> shapeTypeNames{
    "none", "box", "sphere", "ellipsoid", "capsule", "cylinder", "cone", "pyramid", "prism", "torus", "plane", "mesh"};
static_assert(shapeTypeNames.size() == static_cast<std::size_t>(ShapeType::Mesh) + 1);

/// All between none and mesh.
constexpr auto primitiveTypes() {
    std::array<ShapeType, shapeTypeNames.size() - 2> types{};
    for (std::size_t index = 0; index < types.size(); ++index)
        types[index] = static_cast<ShapeType>(index + 1);
    return types;
}

/// A mob's geometry in its own frame: `mesh` scaled by `meshScale`. Primitives of any size share one mesh.
struct Shape {
    ShapeType type = ShapeType::None;
    MeshPointer mesh; // Null if there is nothing to draw.
    Vec3 meshScale{1};

    Vec3 size() const { return mesh->bounds().size() * meshScale; }
    /// The frame of the mesh's vertices for a mob at `placement`.
    Placement meshPlacement(const Placement& placement) const { return placement.child({.scale = meshScale}); }
    /// Tight, and exact for round primitives.
    Bounds boundsAt(const Placement& placement) const;
};

/// Contains `local` as seen from outside `frame`.
Bounds transformed(const Bounds& local, const Placement& frame);

} // namespace orrery
