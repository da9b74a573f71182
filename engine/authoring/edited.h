#pragma once

#include "engine/scene/scene.h"

/// The edits behind menus, tools and scripts. Each is a pure function: one that fails changes nothing and says why.
namespace orrery {

struct Edited {
    Scene scene;
    std::vector<Path> selection; // What should be selected afterwards.
};

/// Whether an edit of a body also reaches the joints that belong to it. A script sees to them itself.
enum class OwnJoints : bool { Stay, Follow };

/// Without repeats, and without the paths that have an ancestor in the list. The rest keep their order.
std::vector<Path> topmost(std::vector<Path> paths);

/// The nodes that the paths end in, each once, in the order given.
std::vector<NodeId> nodesOf(std::span<const Path> paths);

} // namespace orrery
