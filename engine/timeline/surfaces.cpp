#include "engine/timeline/surfaces.h"

#include "engine/core/triangle_tree.h"

namespace orrery {

Extent visibleExtent(const Snapshot& snapshot, std::size_t occurrence) {
    Extent extent;
    for (const Surface& surface : snapshot.timeline->surfacesBelow(occurrence)) {
        if (snapshot.appearances[surface.occurrence].visible) {
            const Shape& shape = snapshot.shapeOf(surface);
            extent.triangles += shape.mesh->triangles.size();
            extent.bounds.add(shape.boundsAt(snapshot.placements[surface.occurrence]));
        }
    }
    return extent;
}

Bounds roughBounds(const Snapshot& snapshot, const Surface& surface) {
    const Shape& shape = snapshot.shapeOf(surface);
    return transformed(shape.mesh->bounds(), shape.meshFrame(snapshot.placements[surface.occurrence]));
}

std::vector<SurfaceHit> surfacesAlong(const Snapshot& snapshot, const Line& line) {
    std::vector<SurfaceHit> hits;
    for (const Surface& surface : snapshot.timeline->surfaces()) {
        const Shape& shape = snapshot.shapeOf(surface);
        const Placement frame = shape.meshFrame(snapshot.placements[surface.occurrence]);
        if (!snapshot.appearances[surface.occurrence].visible || frame.isFlat())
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
