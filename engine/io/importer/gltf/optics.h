#pragma once

#include "engine/io/importer/gltf/file.h"
#include "engine/scene/node.h"

namespace orrery::gltf {

Node cameraFrom(const tinygltf::Camera& camera);
/// A node for each light of KHR_lights_punctual.
std::vector<Node> lightsOf(const tinygltf::Model& model);

} // namespace orrery::gltf
