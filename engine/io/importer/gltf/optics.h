#pragma once

#include "engine/io/importer/gltf/file.h"
#include "engine/scene/node.h"

namespace orrery::gltf {

Node cameraFrom(const tinygltf::Camera& camera);
/// A node for each light of KHR_lights_punctual. They are converted together, since only all of them tell which unit
/// the file's author had in mind.
std::vector<Node> lightsOf(const tinygltf::Model& model);

} // namespace orrery::gltf
