#include "engine/geometry/decomposition.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/convex_hull.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostVertices = 128;

/// The farthest point in each of a few hundred directions, spread evenly around the points' own bounds.
std::vector<Vec3f> outermost(const Mesh& hull) {
    constexpr int reach = 3;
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

double gapBetweenBounds(const Bounds& a, const Bounds& b) {
    return length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

/// Of each face: its outward normal, and less how far along that it is.
std::vector<Vec4> planesOf(const Mesh& hull) {
    std::vector<Vec4> planes;
    for (const Triangle& triangle : hull.triangles)
        if (const Vec3 area = areaOf(hull, triangle); length(area) > 0)
            planes.emplace_back(normalize(area), -dot(normalize(area), Vec3(hull.vertices[triangle.x])));
    return planes;
}

double heightAbove(std::span<const Vec4> planes, const Vec3& point) {
    double height = 0;
    for (const Vec4& plane : planes)
        height = std::max(height, dot(plane, Vec4(point, 1)));
    return height;
}

/// About how far the hull of two others stands off from both.
double standOff(const Mesh& both, std::span<const Vec4> first, std::span<const Vec4> second) {
    double farthest = 0;
    for (const Triangle& triangle : both.triangles) {
        const Vec3 a = both.vertices[triangle.x];
        const Vec3 b = both.vertices[triangle.y];
        const Vec3 c = both.vertices[triangle.z];
        for (const Vec3& point : {(a + b + c) / 3.0, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0})
            if (const double height = heightAbove(first, point); height > farthest)
                farthest = std::max(farthest, std::min(height, heightAbove(second, point)));
    }
    return farthest;
}

class HullJoiner {
public:
    explicit HullJoiner(const std::vector<MeshPointer>& pieces) : count_(pieces.size()) {
        Bounds bounds;
        for (const MeshPointer& piece : pieces)
            bounds.add(piece->bounds());
        negligible_ = 2e-3 * bounds.radius();
        for (const MeshPointer& piece : pieces)
            add(piece, volumeWithin(*piece), 0);
    }

    /// It goes below that number wherever joining costs nothing.
    std::vector<MeshPointer> joinDownTo(std::size_t most) {
        while (!pairs_.empty()) {
            const auto [cost, a, b, reach, isFree] = pairs_.extract(pairs_.begin()).value();
            if (!groups_[a].hull || !groups_[b].hull || (count_ <= most && !isFree))
                continue;
            const MeshPointer both = leanHull(pointsOf(a, b));
            const MeshPointer first = std::exchange(groups_[a].hull, nullptr);
            groups_[b].hull = nullptr;
            --count_;
            add(both ? both : first, groups_[a].filled + groups_[b].filled, reach);
        }
        std::vector<MeshPointer> hulls;
        for (const Group& group : groups_)
            if (group.hull)
                hulls.push_back(group.hull);
        return hulls;
    }

private:
    struct Group {
        MeshPointer hull; // Null once joined to another.
        std::vector<Vec4> planes;
        double filled = 0; // The volume of its pieces.
        double reach = 0;  // How far it stands off from them.
    };

    struct Pair {
        double cost = 0; // Their reach, and the depth of the air in their hull if it were spread over its surface.
        std::size_t a = 0;
        std::size_t b = 0;
        double reach = 0;
        bool isFree = false;

        auto operator<=>(const Pair&) const = default;
    };

    std::vector<Vec3f> pointsOf(std::size_t a, std::size_t b) const {
        std::vector<Vec3f> points(groups_[a].hull->vertices.begin(), groups_[a].hull->vertices.end());
        points.insert(points.end(), groups_[b].hull->vertices.begin(), groups_[b].hull->vertices.end());
        return points;
    }

    /// Pairs it with the groups that touch it, and the nearest few that do not.
    void add(const MeshPointer& hull, double filled, double reach) {
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t other = 0; other < groups_.size(); ++other)
            if (groups_[other].hull)
                others.emplace_back(gapBetweenBounds(hull->bounds(), groups_[other].hull->bounds()), other);
        std::ranges::sort(others);
        const std::size_t index = groups_.size();
        groups_.push_back({hull, planesOf(*hull), filled, reach});
        int apart = 0;
        for (const auto& [gap, other] : others) {
            if (gap > 0.01 * hull->bounds().radius() && ++apart > 2)
                break;
            pairs_.insert(pairOf(other, index));
        }
    }

    Pair pairOf(std::size_t a, std::size_t b) const {
        const MeshPointer both = convexHull(Points(pointsOf(a, b)));
        const double added = standOff(*both, groups_[a].planes, groups_[b].planes);
        const double reach = std::max({added, groups_[a].reach, groups_[b].reach});
        const double air = volumeWithin(*both) - groups_[a].filled - groups_[b].filled;
        return {reach + air / std::max(surfaceAreaOf(*both), 1e-300), a, b, reach, added <= negligible_};
    }

    std::vector<Group> groups_;
    std::size_t count_; // Of those that have a hull.
    double negligible_ = 0;
    std::set<Pair> pairs_;
};

} // namespace

std::shared_ptr<const Decomposition> Decomposition::of(std::span<const ColliderRecipe::Source> sources,
                                                       std::size_t mostHulls) {
    static WeakCache<Decomposition> cache;
    const ColliderRecipe inputs{.mostHulls = mostHulls, .sources = {sources.begin(), sources.end()}};
    return cache.get(inputs.digest(), [&] {
        const Enclosure enclosure(sources);
        const std::size_t cuts = mostHulls == 1 ? 1 : 4 * mostHulls + 48;
        const std::vector<MeshPointer> pieces = cutIntoHulls(enclosure, cuts);
        const auto turnedBack = [&](std::vector<MeshPointer> hulls) {
            for (MeshPointer& hull : hulls)
                hull = turned(*hull, enclosure.axes());
            return hulls;
        };
        return std::make_shared<const Decomposition>(
            Decomposition{turnedBack(HullJoiner(pieces).joinDownTo(mostHulls)),
                          enclosure.solid() ? std::vector{enclosure.solid()} : turnedBack(pieces)});
    });
}

MeshPointer leanHull(std::vector<Vec3f> points) {
    if (points.empty())
        return nullptr;
    MeshPointer hull = convexHull(Points(std::move(points)));
    if (hull->vertices.size() > mostVertices)
        hull = convexHull(Points(outermost(*hull)));
    return hull->triangles.empty() ? nullptr : hull;
}

} // namespace orrery
