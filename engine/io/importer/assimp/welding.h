#pragma once

#include "engine/io/importer/mesh_part.h"

#include <span>

namespace orrery::assimp {

/// Makes a part of some faces of a mesh, with each vertex that they use once. `corners` count in the mesh's vertices,
/// and `cornersPerFace` of them make a point, a line or a triangle. With `smooths`, triangles get new normals.
MeshPart weld(const MeshPart& mesh, std::span<const unsigned> corners, unsigned cornersPerFace, bool smooths);

} // namespace orrery::assimp
