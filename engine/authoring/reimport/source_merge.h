#pragma once

#include "engine/scene/sources.h"

/// The three-way merge of one node or material: a part follows the file unless the user has changed it since the
/// import.
namespace orrery {

/// The names of the attributes that both have changed, where the user's value stays.
using Conflicts = std::vector<std::string_view>;

/// `theirs` refers to nodes and materials by their IDs in the scene of `ours`. Children are left as they are.
Conflicts mergeNode(Node& ours, const Node& theirs, const SourceKeys& keys);
Conflicts mergeMaterial(Material& ours, const Material& theirs);

} // namespace orrery
