#include "engine/geometry/convex_hull.h"
#include "engine/geometry/decomposition/hulls.h"

#include <algorithm>
#include <unordered_map>

namespace orrery {
namespace {

/// How deep a dent may be, as a share of the radius of the ball that has the hull's ratio of volume to area.
constexpr double deepestLump = 0.4;
constexpr double deepestRecess = 0.05;

/// Whether it turns inwards mostly at sharp edges, as what is made does, and not gradually as a rock does.
bool hasRecesses(const Mesh& surface) {
    std::unordered_map<std::uint64_t, Vec3> normalAt; // By edge.
    double sharp = 0;
    double all = 0;
    for (const Triangle& triangle : surface.triangles) {
        const Vec3 area = areaOf(surface, triangle);
        if (length(area) == 0)
            continue;
        const Vec3 normal = normalize(area);
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint64_t from = triangle[corner];
            const std::uint64_t to = triangle[(corner + 1) % 3];
            normalAt.emplace(from << 32 | to, normal);
            const auto other = normalAt.find(to << 32 | from);
            const Vec3 edge = Vec3(surface.vertices[to]) - Vec3(surface.vertices[from]);
            if (other == normalAt.end() || dot(cross(normal, other->second), edge) >= 0)
                continue;
            const double turn = distance(normal, other->second) * length(edge);
            all += turn;
            sharp += dot(normal, other->second) < 0.2 ? turn : 0;
        }
    }
    return sharp > all / 2;
}

} // namespace

/// It looks straight in from points that are spread evenly over the hull.
bool hasHollows(const Enclosure& enclosure) {
    const Mesh& surface = enclosure.surface();
    const MeshPointer hull = convexHull(surface.vertices);
    const double hullArea = surfaceAreaOf(*hull);
    if (hullArea == 0)
        return false;
    const double gap = 1e-5 * surface.bounds().radius();
    const double radius = 3 * volumeWithin(*hull) / hullArea;
    const double deepest = radius * (hasRecesses(surface) ? deepestRecess : deepestLump) + 2 * gap;

    const auto isDeep = [&](const Vec3& point, const Vec3& inwards) {
        const auto hit = surface.intersect({point - gap * inwards, inwards});
        if (hit)
            return hit->distance > deepest;
        // Near the edge of the hull, a line can pass through without there being a hole.
        const auto exit = hull->intersect({point + gap * inwards, inwards});
        return radius < 10 * gap || (exit && exit->distance > deepest);
    };
    bool isHollow = false;
    spreadOver(*hull, 1000,
               [&](const Vec3& point, const Vec3& normal) { isHollow = isHollow || isDeep(point, -normal); });
    return isHollow;
}

} // namespace orrery
