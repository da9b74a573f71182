#include "engine/geometry/convex_depth.h"

#include <algorithm>

namespace orrery {
namespace {

/// A polytope that grows inside the set of the moves of `a` after which the cores still meet. The way out is towards
/// the nearest point of that set's surface.
class Polytope {
public:
    Polytope(const Convex& a, const Convex& b) : a_(a), b_(b), tolerance_(toleranceOf(a, b)) {}

    Vec3 shortestWayOut() {
        constexpr int mostTurns = 200;
        if (!start())
            return best_;
        for (int turn = 0; turn < mostTurns; ++turn) {
            const auto nearest = std::ranges::min_element(faces_, {}, &Face::distance);
            const Vec3 point = probe(nearest->normal);
            if (least_ - nearest->distance <= tolerance_ + 1e-8 * least_ || !add(point, nearest))
                break;
        }
        return best_;
    }

private:
    using Edge = std::pair<std::size_t, std::size_t>;
    using Outline = std::vector<Edge>;

    struct Face {
        std::array<std::size_t, 3> corners;
        Vec3 normal;
        double distance;

        std::array<Edge, 3> edges() const {
            return {{{corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[0]}}};
        }
    };

    Vec3 probe(const Vec3& direction) {
        const Vec3 point = b_.furthest(direction) - a_.furthest(-direction);
        if (const double depth = dot(point, direction); depth < least_ - tolerance_ / 8) {
            least_ = depth;
            best_ = direction;
        }
        return point;
    }

    /// Adds the point that is furthest from the first one along an axis. False if the set is flat that way.
    bool widen(const Vec3& axis) {
        const Vec3 high = probe(axis);
        const Vec3 low = probe(-axis);
        if (points_.empty())
            points_.push_back(low);
        points_.push_back(dot(high - points_[0], axis) > dot(points_[0] - low, axis) ? high : low);
        return dot(high - low, axis) > tolerance_;
    }

    bool start() {
        if (!widen({0, 1, 0}))
            return false;
        const Vec3 side = normalize(points_[1] - points_[0]);
        if (!widen(normalize(cross(side, unitAxis(std::abs(side.z) < 0.7 ? 2 : 0)))))
            return false;
        const auto normal = normalOf(points_[0], points_[1], points_[2]);
        if (!normal || !widen(*normal))
            return false;
        if (dot(points_[3] - points_[0], *normal) > 0)
            std::swap(points_[0], points_[1]);
        return addFace(0, 1, 2) && addFace(1, 0, 3) && addFace(2, 1, 3) && addFace(0, 2, 3);
    }

    bool addFace(std::size_t a, std::size_t b, std::size_t c) {
        const auto normal = normalOf(points_[a], points_[b], points_[c]);
        if (normal)
            faces_.push_back({{a, b, c}, *normal, dot(*normal, points_[a])});
        return normal.has_value();
    }

    /// Widens a hole by a face next to it, unless its outline would then touch itself.
    static bool absorb(Outline& outline, const Face& face) {
        int sharedEdges = 0;
        int sharedCorners = 0;
        for (const auto& [from, to] : face.edges()) {
            sharedEdges += static_cast<int>(std::ranges::count(outline, Edge(to, from)));
            sharedCorners += static_cast<int>(std::ranges::count(outline, from, &Edge::first));
        }
        if (!outline.empty() && (sharedEdges == 0 || sharedCorners != sharedEdges + 1))
            return false;
        for (const auto& [from, to] : face.edges())
            if (std::erase(outline, Edge(to, from)) == 0)
                outline.emplace_back(from, to);
        return true;
    }

    /// Replaces the faces that see the point with a fan. They are taken one by one from the first, because among
    /// nearly flat faces rounding can scatter those that seem to see it.
    bool add(const Vec3& point, std::vector<Face>::iterator first) {
        Outline outline;
        absorb(outline, *first);
        faces_.erase(first);
        const auto isAbsorbed = [&](const Face& face) {
            return dot(face.normal, point) - face.distance > tolerance_ / 8 && absorb(outline, face);
        };
        while (std::erase_if(faces_, isAbsorbed) > 0) {
        }
        points_.push_back(point);
        return std::ranges::all_of(
            outline, [&](const Edge& edge) { return addFace(edge.first, edge.second, points_.size() - 1); });
    }

    const Convex& a_;
    const Convex& b_;
    double tolerance_;
    std::vector<Vec3> points_;
    std::vector<Face> faces_;
    Vec3 best_{0, 1, 0};
    double least_ = infinity;
};

} // namespace

Vec3 shortestWayOut(const Convex& a, const Convex& b) {
    return Polytope(a, b).shortestWayOut();
}

} // namespace orrery
