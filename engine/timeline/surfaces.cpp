#include "engine/timeline/surfaces.h"

#include "engine/core/triangle_tree.h"

namespace orrery {

Extent visibleExtent(const Tableau& tableau, std::size_t occurrence) {
    Extent extent;
    for (const Surface& surface : tableau.timeline->surfacesBelow(occurrence)) {
        if (tableau.appearances[surface.occurrence].visible) {
            const Shape& shape = tableau.shapeOf(surface);
            extent.triangles += shape.mesh->triangles.size();
            extent.bounds.add(shape.boundsAt(tableau.placements[surface.occurrence]));
        }
    }
    return extent;
}

Bounds roughBounds(const Tableau& tableau, const Surface& surface) {
    const Shape& shape = tableau.shapeOf(surface);
    return transformed(shape.mesh->bounds(), shape.meshPlacement(tableau.placements[surface.occurrence]));
}

std::vector<SurfaceHit> surfacesAlong(const Tableau& tableau, const Line& line) {
    std::vector<SurfaceHit> hits;
    for (const Surface& surface : tableau.timeline->surfaces()) {
        const Shape& shape = tableau.shapeOf(surface);
        const Placement frame = shape.meshPlacement(tableau.placements[surface.occurrence]);
        if (!tableau.appearances[surface.occurrence].visible || frame.isFlat())
            continue;
        const Line local = frame.toLocal(line);
        if (!entryDistance(shape.mesh->bounds(), local))
            continue;
        const auto hit = shape.mesh->intersect(local);
        if (!hit)
            continue;
        if (!hits.empty() && hits.back().occurrence == surface.occurrence) { // Another chunk of the same terrain.
            if (hits.back().distance <= hit->distance)
                continue;
            hits.pop_back();
        }
        const Vec3 normal = normalize(transpose(inverse(frame.linear())) * hit->normal);
        hits.push_back({surface.occurrence, hit->distance, dot(normal, line.direction) > 0 ? -normal : normal});
    }
    std::ranges::stable_sort(hits, {}, &SurfaceHit::distance);
    return hits;
}

} // namespace orrery
