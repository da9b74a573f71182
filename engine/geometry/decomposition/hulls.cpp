#include "engine/geometry/decomposition/hulls.h"

#include "engine/geometry/convex_hull.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t mostVertices = 128;

/// The farthest point in each of a few hundred directions, spread evenly around the points' own bounds.
std::vector<Vec3f> outermost(const Mesh& hull) {
    constexpr int reach = 5;
    const Vec3 size = glm::max(hull.bounds().size(), 1e-3 * hull.bounds().radius());
    std::vector<Vec3f> points;
    for (int x = -reach; x <= reach; ++x) {
        for (int y = -reach; y <= reach; ++y) {
            for (int z = -reach; z <= reach; ++z) {
                const Vec3 direction = Vec3(x, y, z) / size;
                if (std::max({std::abs(x), std::abs(y), std::abs(z)}) == reach)
                    points.push_back(std::ranges::max(hull.vertices.items(), {},
                                                      [&](const Vec3f& point) { return dot(Vec3(point), direction); }));
            }
        }
    }
    return points;
}

} // namespace

MeshPointer leanHull(std::vector<Vec3f> points) {
    if (points.empty())
        return nullptr;
    MeshPointer hull = convexHull(Points(std::move(points)));
    if (hull->vertices.size() > mostVertices)
        hull = convexHull(Points(outermost(*hull)));
    return hull->triangles.empty() ? nullptr : hull;
}

} // namespace orrery
