#include "engine/physics/decomposition.h"

#include "engine/core/weak_cache.h"
#include "engine/physics/convex_hull.h"

#include <algorithm>
#include <set>
#include <tuple>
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

double gapBetween(const Bounds& a, const Bounds& b) {
    return length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

class HullJoiner {
public:
    explicit HullJoiner(std::vector<MeshPointer> hulls) : hulls_(std::move(hulls)), count_(hulls_.size()) {
        for (const MeshPointer& hull : hulls_)
            volumes_.push_back(volumeWithin(*hull));
        for (std::size_t index = 0; index < hulls_.size(); ++index) {
            negligible_ += 1e-4 * volumes_[index];
            offerPairsWith(index);
        }
    }

    /// It goes below that number while joining costs nothing.
    std::vector<MeshPointer> joinDownTo(std::size_t most) {
        while (!pairs_.empty()) {
            const auto [cost, a, b] = pairs_.extract(pairs_.begin()).value();
            if (!hulls_[a] || !hulls_[b])
                continue;
            if (count_ <= most && cost > negligible_)
                break;
            const MeshPointer both = leanHull(pointsOf(a, b));
            hulls_.push_back(both ? both : hulls_[a]);
            volumes_.push_back(volumeWithin(*hulls_.back()));
            hulls_[a] = hulls_[b] = nullptr;
            --count_;
            offerPairsWith(hulls_.size() - 1);
        }
        std::erase(hulls_, nullptr);
        return std::move(hulls_);
    }

private:
    std::vector<Vec3f> pointsOf(std::size_t a, std::size_t b) const {
        std::vector<Vec3f> points(hulls_[a]->vertices.begin(), hulls_[a]->vertices.end());
        points.insert(points.end(), hulls_[b]->vertices.begin(), hulls_[b]->vertices.end());
        return points;
    }

    /// With the earlier hulls that touch it, and the nearest few that do not.
    void offerPairsWith(std::size_t index) {
        const Bounds& bounds = hulls_[index]->bounds();
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t other = 0; other < index; ++other)
            if (hulls_[other])
                others.emplace_back(gapBetween(bounds, hulls_[other]->bounds()), other);
        std::ranges::sort(others);
        int apart = 0;
        for (const auto& [gap, other] : others) {
            if (gap > 0.01 * bounds.radius() && ++apart > 2)
                break;
            const double together = volumeWithin(*convexHull(Points(pointsOf(other, index))));
            pairs_.emplace(together - volumes_[other] - volumes_[index], other, index);
        }
    }

    std::vector<MeshPointer> hulls_; // Null once joined to another.
    std::vector<double> volumes_;
    std::size_t count_;
    double negligible_ = 0;
    std::set<std::tuple<double, std::size_t, std::size_t>> pairs_; // By the volume that joining them adds.
};

} // namespace

std::shared_ptr<const Decomposition> Decomposition::of(std::span<const ColliderRecipe::Source> sources,
                                                       std::size_t mostHulls) {
    static WeakCache<Decomposition> cache;
    const ColliderRecipe inputs{.mostHulls = mostHulls, .sources = {sources.begin(), sources.end()}};
    return cache.get(inputs.digest(), [&] {
        const Enclosure enclosure(sources);
        const std::size_t pieces = mostHulls == 1 ? 1 : 4 * mostHulls + 48;
        return std::make_shared<const Decomposition>(
            Decomposition{HullJoiner(cutIntoHulls(enclosure, pieces)).joinDownTo(mostHulls), enclosure.solid()});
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
