#pragma once

#include "engine/io/importer/robots/robot.h"

namespace orrery::robots {

/// With the matrix in its vertices.
MeshData baked(MeshData mesh, const Mat4& matrix);
/// Without colours, and with normals and UVs only if every piece has them.
MeshData merged(std::span<const MeshPiece> pieces);

} // namespace orrery::robots
