#include "engine/geometry/decomposition/bending.h"

#include "engine/core/stoppable_work.h"
#include "engine/geometry/convex_hull.h"
#include "engine/geometry/decomposition/enclosure.h"
#include "engine/geometry/decomposition/recent_cache.h"

#include <algorithm>

namespace orrery {
namespace {

/// A point in the frame of a triangle.
struct Anchor {
    Triangle triangle{0};
    Vec3 place{0};
};

/// Two of its sides and its normal.
Mat3 frameOf(const Mesh& mesh, const Triangle& triangle) {
    const Vec3 corner = mesh.vertices[triangle.x];
    const Vec3 area = areaOf(mesh, triangle);
    return {Vec3(mesh.vertices[triangle.y]) - corner, Vec3(mesh.vertices[triangle.z]) - corner,
            length(area) > 0 ? normalize(area) : area};
}

std::vector<Anchor> anchorsOf(std::span<const MeshPointer> hulls, const Mesh& mesh) {
    std::vector<Vec3> points;
    for (const MeshPointer& hull : hulls)
        points.insert(points.end(), hull->vertices.begin(), hull->vertices.end());
    std::vector<Anchor> anchors(points.size());
    std::vector<double> nearest(points.size(), infinity);
    for (const Triangle& triangle : mesh.triangles) {
        abandonWorkIfStopped();
        const Mat3 frame = frameOf(mesh, triangle);
        if (determinant(frame) == 0)
            continue;
        const Mat3 back = inverse(frame);
        const double reach = std::max(length(frame[0]), length(frame[1]));
        const Vec3 corner = mesh.vertices[triangle.x];
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec3 point = points[index] - corner;
            if (dot(point, point) > (nearest[index] + reach) * (nearest[index] + reach))
                continue;
            if (const double gap = distanceToTriangle(point, frame[0], frame[1]); gap < nearest[index]) {
                nearest[index] = gap;
                anchors[index] = {triangle, back * point};
            }
        }
    }
    return anchors;
}

} // namespace

Decomposition bent(const Decomposition& atRest, const Mesh& rest, const Mesh& now) {
    if (atRest.hulls.size() <= 1) {
        const MeshPointer hull = convexHull(now.vertices);
        return {{hull}, Matter::within(*hull)};
    }
    static RecentCache<std::vector<Anchor>> cache;
    Hasher key;
    key.add(rest.key());
    for (const MeshPointer& hull : atRest.hulls)
        key.add(hull->key());
    const auto anchors = cache.get(
        key.digest(), [&] { return anchorsOf(atRest.hulls, rest); },
        [](const std::vector<Anchor>& made) { return std::span(made).size_bytes(); });

    Decomposition result{.weighsAsSolid = atRest.weighsAsSolid};
    auto anchor = anchors->begin();
    for (const MeshPointer& hull : atRest.hulls) {
        std::vector<Vec3f> points;
        for (; points.size() < hull->vertices.size(); ++anchor)
            points.emplace_back(Vec3(now.vertices[anchor->triangle.x]) +
                                frameOf(now, anchor->triangle) * anchor->place);
        result.hulls.push_back(convexHull(Points(std::move(points))));
    }
    result.matter = result.weighsAsSolid ? Matter::within(now) : Matter::within(result.hulls);
    return result;
}

} // namespace orrery
