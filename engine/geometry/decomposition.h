#pragma once

#include "engine/geometry/enclosure.h"

/// Covers concave shapes with convex hulls: it cuts them into more pieces than are wanted, where a hull would hold the
/// most air, and then joins the pieces whose joining adds the least.
namespace orrery {

struct Decomposition {
    std::vector<MeshPointer> hulls;  // They may overlap.
    std::vector<MeshPointer> matter; // Closed meshes that do not: the shapes if they are closed, and else the pieces.

    /// Equal arguments share one, for as long as anybody holds it.
    static std::shared_ptr<const Decomposition> of(std::span<const ColliderRecipe::Source> sources,
                                                   std::size_t mostHulls);
};

/// In the frame of the enclosure's axes. Stops early if the pieces are convex.
std::vector<MeshPointer> cutIntoHulls(const Enclosure& enclosure, std::size_t most);

/// With few enough vertices to simulate quickly. Null if the points span no area.
MeshPointer leanHull(std::vector<Vec3f> points);

} // namespace orrery
