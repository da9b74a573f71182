#pragma once

#include "engine/geometry/decomposition/gauge.h"

/// The stages of a decomposition: a shape with hollows is cut into more pieces than are wanted, where a hull stands
/// furthest off it, and then the pieces are joined whose joining adds the least. All is in the frame of its axes.
namespace orrery {

/// Whether anything could lie or catch where its hull is and it is not. The dents of a rock do not count.
bool hasHollows(const Enclosure& enclosure);

/// It stops early once no hull stands further than half the tolerance off the shape.
std::vector<MeshPointer> cutIntoHulls(const Gauge& gauge, std::size_t most);

/// It goes below that number for as long as every hull stays within the tolerance.
std::vector<MeshPointer> joinHulls(const Gauge& gauge, const std::vector<MeshPointer>& pieces, std::size_t most);

/// With few enough vertices to simulate quickly. Null if the points span no area.
MeshPointer leanHull(std::vector<Vec3f> points);

} // namespace orrery
