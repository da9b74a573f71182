#pragma once

#include "engine/io/importer/gltf/container.h"
#include "engine/io/importer/gltf/file.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::gltf {

/// Takes JSON that has been through `enforceTypes`, reads the buffers and decodes what is compressed. An image is not
/// read: it has its name, and its URI or buffer view.
Result<tinygltf::Model> parse(Container container, ModelDraft& draft);

} // namespace orrery::gltf
