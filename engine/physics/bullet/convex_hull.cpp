#include "engine/physics/convex_hull.h"

#include "engine/core/weak_cache.h"

#include <LinearMath/btConvexHullComputer.h>

namespace orrery {
namespace {

MeshData computeHull(const Points& points) {
    btConvexHullComputer hull;
    hull.compute(&points[0].x, sizeof(Vec3f), static_cast<int>(points.size()), 0, 0);

    // The computer's own vertices are rounded to a grid.
    std::vector<Vec3f> vertices;
    vertices.reserve(static_cast<std::size_t>(hull.vertices.size()));
    for (int i = 0; i < hull.vertices.size(); ++i)
        vertices.push_back(points[static_cast<std::size_t>(hull.original_vertex_index[i])]);

    std::vector<Triangle> triangles;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const auto* first = &hull.edges[hull.faces[face]];
        const int apex = first->getSourceVertex();
        for (const auto* edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace())
            triangles.emplace_back(apex, edge->getSourceVertex(), edge->getTargetVertex());
    }
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

} // namespace

MeshPointer convexHull(const Points& points) {
    static WeakCache<Mesh> cache;
    return cache.get(points.digest(), [&] { return Mesh::shared(computeHull(points)); });
}

} // namespace orrery
