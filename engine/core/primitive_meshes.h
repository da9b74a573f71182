#pragma once

#include "engine/core/mesh.h"

/// Meshes centred on the origin, upright along Y, that fit the unit cube unless they take dimensions.
namespace orrery::primitive {

const MeshPointer& box();
const MeshPointer& sphere();
const MeshPointer& cylinder();
const MeshPointer& cone();
const MeshPointer& pyramid();
const MeshPointer& plane();
MeshPointer prism(int sides);
/// One metre wide; `height` includes both caps.
MeshPointer capsule(double height);
/// A ring of radius 1 about Y.
MeshPointer torus(double tubeRadius);

} // namespace orrery::primitive
