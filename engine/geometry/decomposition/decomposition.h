#pragma once

#include "engine/geometry/mass.h"

namespace orrery {

/// Fewer would not keep even a ring open.
inline constexpr std::size_t fewestHullsOfAHollow = 8;

/// Convex hulls that cover some shapes. Equal arguments share one, which is kept for a while after its last use.
struct Decomposition {
    using Sources = std::span<const ColliderRecipe::Source>;
    using Pointer = std::shared_ptr<const Decomposition>;

    std::vector<MeshPointer> hulls; // They may overlap.
    Matter matter;
    bool weighsAsSolid = false; // The matter is what the triangles enclose, and not that of hulls.

    /// One hull around them all.
    static Pointer whole(Sources sources);
    /// As close as that many hulls get.
    static Pointer of(Sources sources, std::size_t mostHulls);
    /// The same, but with one hull for each separate solid that has no hollow to speak of.
    static Pointer ofHollows(Sources sources, std::size_t mostHulls);
};

/// The numbers of the sources that are open surfaces, if together they close around a solid. That is how a model with
/// several materials arrives.
std::shared_ptr<const std::vector<std::size_t>> patchesAmong(Decomposition::Sources sources);

} // namespace orrery
