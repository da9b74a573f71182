#pragma once

#include "engine/io/importer/gltf/container.h"
#include "engine/io/importer/gltf/file.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::gltf {

/// Reads the buffers that the model's views need, and leaves the others empty. `buffers` is the file's list of them.
Status loadBuffers(tinygltf::Model& model, const Json& buffers, std::string_view binaryChunk, ModelDraft& draft);

} // namespace orrery::gltf
