#pragma once

#include "engine/io/importer/assimp/clips.h"

namespace orrery::assimp {

/// A node for each item but the helpers, with its meshes and their materials. Indexed like the tree's items.
std::vector<Made> addNodes(ModelDraft& draft, const Tree& tree, const Source& source, double metresPerUnit);

} // namespace orrery::assimp
