#pragma once

#include "engine/io/importer/gltf/accessors.h"
#include "engine/io/importer/model_draft.h"

#include <map>

namespace orrery::gltf {

/// What became of one of the file's nodes.
struct PlacedNode {
    NodeId id{};
    std::vector<std::vector<NodeId>> morphs; // For each part of its mesh.
};

/// Adds it as a clip. Channels of nodes that were not placed are ignored, and broken ones get a warning.
void addAnimation(const tinygltf::Animation& animation, const std::map<int, PlacedNode>& placed, Accessors& accessors,
                  ModelDraft& draft);

} // namespace orrery::gltf
