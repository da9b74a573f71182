#include "engine/core/stoppable_work.h"
#include "engine/geometry/convex_hull.h"
#include "engine/geometry/decomposition/hulls.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery {
namespace {

double gapBetweenBounds(const Bounds& a, const Bounds& b) {
    return length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

class HullJoiner {
public:
    HullJoiner(const Gauge& gauge, const std::vector<MeshPointer>& pieces) : gauge_(gauge), count_(pieces.size()) {
        for (const MeshPointer& piece : pieces)
            add(piece, gauge.standOff(*piece, gauge.tolerance() / 8));
    }

    std::vector<MeshPointer> joinDownTo(std::size_t most) {
        while (!pairs_.empty()) {
            const auto [cost, a, b, reach, isMeasured] = pairs_.extract(pairs_.begin()).value();
            if (!groups_[a].hull || !groups_[b].hull || (count_ <= most && reach > gauge_.tolerance()))
                continue;
            abandonWorkIfStopped();
            if (!isMeasured) {
                pairs_.insert(pairOf(a, b, reachOf(a, b, reach), true));
                continue;
            }
            const MeshPointer both = leanHull(pointsOf(a, b));
            const MeshPointer first = std::exchange(groups_[a].hull, nullptr);
            groups_[b].hull = nullptr;
            --count_;
            add(both ? both : first, reach);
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
        HullPlanes planes;
        double reach = 0; // How far it stands off the shape.
    };

    struct Pair {
        double cost = 0; // Their reach and a little of their size, so that hulls stay compact.
        std::size_t a = 0;
        std::size_t b = 0;
        double reach = 0;
        bool isMeasured = false; // Until then its reach is the least that it can be. Most never need to be.

        auto operator<=>(const Pair&) const = default;
    };

    std::vector<Vec3f> pointsOf(std::size_t a, std::size_t b) const {
        std::vector<Vec3f> points(groups_[a].hull->vertices.begin(), groups_[a].hull->vertices.end());
        points.insert(points.end(), groups_[b].hull->vertices.begin(), groups_[b].hull->vertices.end());
        return points;
    }

    /// Pairs it with the groups that touch it, and the nearest few that do not.
    void add(const MeshPointer& hull, double reach) {
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t other = 0; other < groups_.size(); ++other)
            if (groups_[other].hull)
                others.emplace_back(gapBetweenBounds(hull->bounds(), groups_[other].hull->bounds()), other);
        std::ranges::sort(others);
        const std::size_t index = groups_.size();
        groups_.push_back({hull, HullPlanes(*hull), reach});
        int apart = 0;
        for (const auto& [gap, other] : others) {
            if (gap > 0.01 * hull->bounds().radius() && ++apart > 2)
                break;
            pairs_.insert(pairOf(other, index, std::max(reach, groups_[other].reach), false));
        }
    }

    Pair pairOf(std::size_t a, std::size_t b, double reach, bool isMeasured) const {
        Bounds bounds = groups_[a].hull->bounds();
        bounds.add(groups_[b].hull->bounds());
        return {reach + 0.002 * bounds.radius(), a, b, reach, isMeasured};
    }

    double reachOf(std::size_t a, std::size_t b, double least) const {
        const double margin = gauge_.tolerance() / 64;
        return gauge_.standOff(*convexHull(Points(pointsOf(a, b))), least, [&](const Vec3& point) {
            return groups_[a].planes.contains(point, margin) || groups_[b].planes.contains(point, margin);
        });
    }

    const Gauge& gauge_;
    std::vector<Group> groups_;
    std::size_t count_; // Of those that have a hull.
    std::set<Pair> pairs_;
};

} // namespace

std::vector<MeshPointer> joinHulls(const Gauge& gauge, const std::vector<MeshPointer>& pieces, std::size_t most) {
    return HullJoiner(gauge, pieces).joinDownTo(most);
}

} // namespace orrery
