#pragma once

#include "engine/io/importer/gltf/file.h"
#include "engine/io/importer/gltf/physics/description.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::gltf {

/// The nodes of the default scene, with everything that they carry and every clip that moves them.
void addHierarchy(const tinygltf::Model& model, const PhysicsDescription& physics, ModelDraft& draft);

} // namespace orrery::gltf
