#pragma once

#include "engine/geometry/shape.h"
#include "engine/scene/node.h"

namespace orrery {

Shape shapeOfNode(const Node& node);
/// The lines or points of a mesh that has no triangles.
Shape sketchOfNode(const Node& node);

/// What the `shape.*` attributes of a mesh hold.
MeshData meshOf(const Node& node);
void setMesh(Node& node, const MeshData& mesh);

} // namespace orrery
