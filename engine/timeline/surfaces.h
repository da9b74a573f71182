#pragma once

#include "engine/timeline/timeline.h"

/// Questions about what is drawn in a tableau. `occurrence` picks a subtree, and `noIndex` the whole scene.
namespace orrery {

struct Extent {
    std::size_t triangles = 0;
    Bounds bounds;
};

Extent visibleExtent(const Tableau& tableau, std::size_t occurrence = noIndex);
/// Contains the tight bounds, without the cost of reading every vertex.
Bounds roughBounds(const Tableau& tableau, const Surface& surface);

struct SurfaceHit {
    std::size_t occurrence = 0;
    double distance = 0;
    Vec3 normal{0}; // Faces the line's origin.
};

/// Where a line first meets each visible surface, nearest first.
std::vector<SurfaceHit> surfacesAlong(const Tableau& tableau, const Line& line);

} // namespace orrery
