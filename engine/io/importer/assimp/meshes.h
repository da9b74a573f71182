#pragma once

#include "engine/io/importer/assimp/materials.h"
#include "engine/io/importer/mesh_part.h"

namespace orrery::assimp {

/// Its triangles, lines and points as a part each, moved by `placement`. A skin gets its indices, which count in the
/// mesh's bones, and its weights; the rest of it and the material are left to the caller.
std::vector<MeshPart> convertMesh(const aiMesh& mesh, const Source& source, const Mat4& placement,
                                  const UvLayout& layout);
/// Names the lists of the mesh that its parts do not get.
Warnings leftoversOf(const aiMesh& mesh, const UvLayout& layout);

} // namespace orrery::assimp
