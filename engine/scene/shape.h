#pragma once

#include "engine/core/placement.h"
#include "engine/scene/node.h"

namespace orrery {

/// A mob's geometry in its own frame: `mesh` scaled by `meshScale`. Primitives of any size share one mesh.
struct Shape {
    ShapeType type = ShapeType::None;
    MeshPointer mesh; // Null if there is nothing to draw.
    Vec3 meshScale{1};

    static Shape of(const Node& node);
    /// The lines or points of a mesh that has no triangles.
    static Shape sketchOf(const Node& node);

    Vec3 size() const { return mesh->bounds().size() * meshScale; }
    /// The frame of the mesh's vertices for a mob at `placement`.
    Placement meshFrame(const Placement& placement) const { return placement.child({.scale = meshScale}); }
    /// Tight, and exact for round primitives.
    Bounds boundsAt(const Placement& placement) const;
};

/// What the `shape.*` attributes of a mesh hold.
MeshData meshOf(const Node& node);
void setMesh(Node& node, const MeshData& mesh);

/// Contains `local` as seen from outside `frame`.
Bounds transformed(const Bounds& local, const Placement& frame);

} // namespace orrery
