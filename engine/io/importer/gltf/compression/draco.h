#pragma once

#include "engine/io/importer/gltf/file.h"

namespace orrery::gltf {

/// Gives each primitive that has KHR_draco_mesh_compression new accessors that hold it plain.
Status decodeDraco(tinygltf::Model& model);

} // namespace orrery::gltf
