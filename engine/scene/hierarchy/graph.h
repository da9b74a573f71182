#pragma once

#include "engine/scene/scene.h"

namespace orrery {

inline constexpr std::size_t mostPaths = 4'000'000;
inline constexpr std::size_t deepestPath = 10'000;

/// `node "Crate" (id 3)`, for messages.
std::string describe(const Node& node);

/// Refuses cycles, and graphs that would flatten to too many or too long paths.
Status checkGraph(const Scene& scene);
Status checkMaterialReferences(const Scene& scene);

/// Each node at or below `tops` once, in depth-first order.
std::vector<NodeId> reachableFrom(const Scene& scene, std::span<const NodeId> tops);
bool isAtOrAbove(const Scene& scene, NodeId ancestor, NodeId node);

} // namespace orrery
