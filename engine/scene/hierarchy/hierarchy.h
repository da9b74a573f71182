#pragma once

#include "engine/scene/hierarchy/occurrences.h"

#include <map>

/// The scene as a tree that a viewer can walk. A row is a path, so a shared node is a row under each parent.
namespace orrery::hierarchy {

enum class Components : bool { Hidden, Shown };

struct Sections {
    std::vector<Path> roots;   // Those that are neither cameras nor lights.
    std::vector<Path> cameras; // Wherever they are: a nested one is also a row under its parent.
    std::vector<Path> lights;
};

Sections sections(const Occurrences& occurrences, Components components = Components::Hidden);
std::vector<NodeId> children(const Scene& scene, NodeId parent, Components components = Components::Hidden);

/// Every node that the tree reaches. It is built on each call, so it never misses a new node.
std::map<NodeId, const Node*> index(const Scene& scene, Components components = Components::Hidden);

/// The row that stands for a path: the path itself, or the owner of the component that it leads through.
Path rowFor(const Scene& scene, Path path, Components components);

} // namespace orrery::hierarchy
