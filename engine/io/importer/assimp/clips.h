#pragma once

#include "engine/io/importer/assimp/tree.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::assimp {

/// The nodes that an item has become.
struct Made {
    NodeId node = noNode;
    std::vector<std::vector<NodeId>> morphs; // For each part of its mesh.
};

Transform restTransform(const Item& item);

/// A clip for each take, with each item's chain multiplied out. `made` is indexed like the tree's items.
void addClips(ModelDraft& draft, const Tree& tree, std::span<const Made> made);

} // namespace orrery::assimp
