#include "engine/geometry/convex_hull.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/outline.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace orrery {
namespace {

using Spot = glm::vec<3, std::int64_t>;
using Volume = __int128_t;

/// Quickhull on a grid of 30 bits, where every test of sides is exact, so that every machine finds the same hull.
class HullBuilder {
public:
    explicit HullBuilder(const Points& points) : all_(points.size()) {
        Bounds bounds;
        for (const Vec3f& point : points)
            bounds.add(Vec3(point));
        const Vec3 cell = glm::max(bounds.size(), std::numeric_limits<double>::min() * 0x1p30) / 0x1p30;
        for (const Vec3f& point : points)
            spots_.emplace_back(round((Vec3(point) - bounds.min) / cell));
        std::iota(all_.begin(), all_.end(), 0U);
    }

    /// With the numbers of the points. Points in a line give one triangle without an area.
    std::vector<Triangle> build() && {
        const unsigned a = best(all_, [](unsigned /*point*/) { return 0; });
        const unsigned b = best(all_, [&](unsigned point) { return length(Vec3(spots_[point] - spots_[a])); });
        const unsigned c = best(all_, [&](unsigned point) { return length(Vec3(normalOf({a, b, point}))); });
        const unsigned d = best(
            all_, [&](unsigned point) { return std::max(heightOver({a, b, c}, point), heightOver({a, c, b}, point)); });
        if (normalOf({a, b, c}) == Spot(0))
            return {{a, b, b}};
        if (heightOver({a, b, c}, d) == 0)
            return twoSidedPolygon(normalOf({a, b, c}));

        const Triangle base = heightOver({a, b, c}, d) < 0 ? Triangle(a, b, c) : Triangle(a, c, b);
        addFaces(std::array<Triangle, 4>{{base, {base.y, base.x, d}, {base.z, base.y, d}, {base.x, base.z, d}}}, all_);
        for (std::size_t face = 0; face < faces_.size(); ++face) // NOLINT(modernize-loop-convert): it grows.
            if (!faces_[face].outside.empty())
                growBeyond(face);
        std::vector<Triangle> triangles;
        for (const Face& face : faces_)
            if (!face.isBuried)
                triangles.push_back(face.corners);
        return triangles;
    }

private:
    struct Face {
        Triangle corners;
        std::vector<unsigned> outside;
        bool isBuried = false;
    };

    static std::uint64_t edge(unsigned from, unsigned to) { return std::uint64_t{from} << 32 | to; }

    Spot normalOf(const Triangle& corners) const {
        const Spot u = spots_[corners.y] - spots_[corners.x];
        const Spot v = spots_[corners.z] - spots_[corners.x];
        return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    }

    Volume heightOver(const Triangle& corners, unsigned point) const {
        const Spot normal = normalOf(corners);
        const Spot offset = spots_[point] - spots_[corners.x];
        return Volume{normal.x} * offset.x + Volume{normal.y} * offset.y + Volume{normal.z} * offset.z;
    }

    /// Of equals it takes one at an end of their row.
    unsigned best(std::span<const unsigned> points, const auto& score) const {
        return std::ranges::max(points, {}, [&](unsigned point) {
            return std::tuple(score(point), spots_[point].x, spots_[point].y, spots_[point].z);
        });
    }

    std::vector<Triangle> twoSidedPolygon(const Spot& normal) const {
        const Vec3 size = abs(Vec3(normal));
        const int dropped = size.x == largest(size) ? 0 : size.y >= size.z ? 1 : 2;
        std::vector<Vec2> shadow;
        for (const Spot& spot : spots_)
            shadow.emplace_back(spot[(dropped + 1) % 3], spot[(dropped + 2) % 3]);
        std::vector<unsigned> corners;
        for (const Vec2& corner : flat::hullOf(shadow, 0.5))
            corners.push_back(static_cast<unsigned>(std::ranges::find(shadow, corner) - shadow.begin()));
        std::vector<Triangle> triangles;
        for (std::size_t next = 2; next < corners.size(); ++next)
            triangles.insert(triangles.end(), {{corners[0], corners[next - 1], corners[next]},
                                               {corners[0], corners[next], corners[next - 1]}});
        return triangles.empty() ? std::vector{Triangle(corners[0], corners[1], corners[1])} : triangles;
    }

    void addFaces(std::span<const Triangle> triangles, std::span<const unsigned> candidates) {
        const std::size_t first = faces_.size();
        for (const Triangle& corners : triangles) {
            for (int side = 0; side < 3; ++side)
                faceAt_[edge(corners[side], corners[(side + 1) % 3])] = faces_.size();
            faces_.push_back({corners});
        }
        const auto added = std::span(faces_).subspan(first);
        for (const unsigned point : candidates)
            if (const auto face =
                    std::ranges::find_if(added, [&](const Face& each) { return heightOver(each.corners, point) > 0; });
                face != added.end())
                face->outside.push_back(point);
    }

    /// Replaces the faces that see the furthest point outside one with a fan to that point.
    void growBeyond(std::size_t start) {
        const unsigned tip =
            best(faces_[start].outside, [&](unsigned point) { return heightOver(faces_[start].corners, point); });
        std::vector<Triangle> fan;
        std::vector<unsigned> orphans;
        faces_[start].isBuried = true;
        for (std::vector pending{start}; !pending.empty();) {
            Face& face = faces_[pending.back()];
            pending.pop_back();
            std::ranges::copy(std::exchange(face.outside, {}), std::back_inserter(orphans));
            for (int side = 0; side < 3; ++side) {
                const unsigned from = face.corners[side];
                const unsigned to = face.corners[(side + 1) % 3];
                const std::size_t next = faceAt_.at(edge(to, from));
                if (heightOver(faces_[next].corners, tip) <= 0)
                    fan.emplace_back(from, to, tip);
                else if (!std::exchange(faces_[next].isBuried, true))
                    pending.push_back(next);
            }
        }
        addFaces(fan, orphans);
    }

    std::vector<Spot> spots_;
    std::vector<unsigned> all_;
    std::vector<Face> faces_;
    std::unordered_map<std::uint64_t, std::size_t> faceAt_; // By its edge, anticlockwise.
};

MeshData computeHull(const Points& points) {
    std::vector<Triangle> triangles = HullBuilder(points).build();
    std::map<unsigned, unsigned> numbers; // The vertices keep the order of the points.
    for (const Triangle& corners : triangles)
        numbers.insert({{corners.x, 0}, {corners.y, 0}, {corners.z, 0}});
    std::vector<Vec3f> vertices;
    for (auto& [point, number] : numbers) {
        number = static_cast<unsigned>(vertices.size());
        vertices.push_back(points[point]);
    }
    for (Triangle& corners : triangles)
        corners = {numbers[corners.x], numbers[corners.y], numbers[corners.z]};
    std::erase_if(triangles, [](const Triangle& corners) { return corners.y == corners.z; });
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

} // namespace

MeshPointer convexHull(const Points& points) {
    static WeakCache<Mesh> cache;
    return cache.get(points.digest(), [&] { return Mesh::shared(points.empty() ? MeshData() : computeHull(points)); });
}

} // namespace orrery
