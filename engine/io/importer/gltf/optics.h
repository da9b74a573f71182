#pragma once

#include "engine/io/importer/gltf/file.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::gltf {

Node cameraFrom(const tinygltf::Camera& camera);
/// A node for each light of KHR_lights_punctual.
std::vector<Node> lightsOf(const tinygltf::Model& model, ModelDraft& draft);

} // namespace orrery::gltf
