#pragma once

#include "engine/io/importer/gltf/materials.h"

namespace orrery::gltf {

/// A part for each primitive that can be read, and a warning for each other. Their skins have weights but no bones.
std::vector<MeshPart> readMesh(const tinygltf::Mesh& mesh, Accessors& accessors, Materials& materials,
                               ModelDraft& draft);

} // namespace orrery::gltf
