#pragma once

#include "engine/io/importer/gltf/file.h"

namespace orrery::gltf {

/// The view's KHR_meshopt_compression or EXT_meshopt_compression, or a null value.
const tinygltf::Value& meshoptOf(const tinygltf::BufferView& view);
/// Gives each compressed view a new buffer that holds it plain.
Status decodeMeshopt(tinygltf::Model& model);

} // namespace orrery::gltf
