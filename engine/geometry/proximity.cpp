#include "engine/geometry/proximity.h"

#include "engine/geometry/collider_geometry.h"
#include "engine/geometry/convex_distance.h"
#include "engine/geometry/pieces.h"

#include <algorithm>

namespace orrery {
namespace {

/// Touches that are closer than this happen at once.
constexpr double tie = 1e-7;

/// Two colliders in the frame of the second, where numbers are small however far away both are.
class Pair {
public:
    Pair(const PosedCollider& first, const PosedCollider& second)
        : first_(*first.collider), second_(*second.collider), frame_(second.pose),
          pose_{toLocal(first.pose.position - frame_.position), conjugate(frame_.rotation) * first.pose.rotation} {}

    const Collider& second() const { return second_; }
    Vec3 toLocal(const Vec3& direction) const { return conjugate(frame_.rotation) * direction; }
    Touch fromLocal(const Touch& touch) const {
        return {touch.distance, frame_.apply(touch.point), frame_.rotation * touch.normal};
    }

    /// The pieces of the first that may meet the second on their way.
    void visitFirst(const Vec3& direction, const double& length, double margin, const auto& visit) const {
        if (!second_.parts.empty())
            visitPieces(first_, pose_, {second_.bounds.grown(margin), -direction, length},
                        [&](const Convex& piece) { visit(piece.grown(margin)); });
    }

    void visitSecond(const Convex& piece, const Vec3& direction, const double& length, const auto& visit) const {
        visitPieces(second_, {}, {piece.bounds(), direction, length}, std::ref(visit));
    }

private:
    const Collider& first_;
    const Collider& second_;
    Pose frame_;
    Pose pose_;
};

const ColliderGeometry* ownGeometry(const PosedCollider& a, const PosedCollider& b) {
    return (b.collider->geometry ? b : a).collider->geometry.get();
}

/// Voxels and seams are looked after in the second of a pair.
bool belongsSecond(const PosedCollider& a, const PosedCollider& b) {
    const auto rank = [](const Collider& collider) {
        return std::pair(collider.voxels ? collider.bounds.radius() : 0,
                         !std::ranges::all_of(collider.parts, &ColliderPart::convex));
    };
    return rank(*a.collider) > rank(*b.collider);
}

/// Along the axis on which the solid voxels end soonest.
Touch digOut(const Convex& piece, const Collider& terrain, const Cell& start) {
    Touch shortest{infinity};
    for (const int axis : {1, 0, 2}) {
        for (const int side : {1, -1}) {
            Cell cell = start;
            while (terrain.voxels->isSolid(cell))
                cell[axis] += side;
            Vec3 point = piece.middle();
            point[axis] = (side > 0 ? cell[axis] : cell[axis] + 1) * terrain.voxelSize[axis];
            const Vec3 normal = unitAxis(axis) * (side * glm::sign(terrain.voxelSize[axis]));
            if (const double depth = dot(point, normal) + piece.reach(-normal); depth < shortest.distance)
                shortest = {depth, point, normal};
        }
    }
    return shortest;
}

/// Leaving a triangle over an edge is no way out if the surface goes on there.
bool leadsIntoSameSurface(const Pair& pair, const Convex& piece, const Touch& way, const Vec3& faceNormal) {
    const Convex moved = piece.moved((way.distance + 100 * tie) * way.normal);
    bool leads = false;
    pair.visitSecond(moved, Vec3(0), 0, [&](const Convex& other) {
        leads =
            leads || (std::abs(dot(other.faceNormal().value_or(Vec3(0)), faceNormal)) > 0.9 && touches(moved, other));
    });
    return leads;
}

std::optional<Touch> penetrationOfPiece(const Pair& pair, const Convex& piece) {
    if (const auto cell = solidCellAt(pair.second(), piece.middle()))
        return digOut(piece, pair.second(), *cell);

    std::optional<Touch> deepest;
    Convex deepestIn;
    pair.visitSecond(piece, Vec3(0), 0, [&](const Convex& other) {
        if (const auto touch = penetration(piece, other); touch && (!deepest || touch->distance > deepest->distance)) {
            deepest = touch;
            deepestIn = other;
        }
    });
    const auto outward = deepestIn.faceNormal();
    if (!deepest || !outward)
        return deepest;

    const double inFront = dot(piece.middle() - deepestIn.middle(), *outward);
    const Vec3 normal = inFront > -tie ? *outward : -*outward;
    const double depth = std::max(depthAlong(normal, piece, deepestIn), 0.0);
    if (depth > deepest->distance + tie && !leadsIntoSameSurface(pair, piece, *deepest, normal))
        return deepest;
    return Touch{depth, partingPoint(piece, deepestIn, normal, depth), normal};
}

struct Arrival {
    Touch touch;
    Convex moving; // Where it touches.
    Convex target;
};

/// Of the normals of arrivals at one time, that of the plane which best parts all of their pieces. An inner edge's own
/// normal would cut into the piece next to it.
const Arrival& clearest(const std::vector<Arrival>& arrivals, const Vec3& direction) {
    std::vector<Vec3> tried;
    const Arrival* best = &arrivals.front();
    double least = infinity;
    for (const Arrival& candidate : arrivals) {
        const Vec3& normal = candidate.touch.normal;
        if (std::ranges::any_of(tried, [&](const Vec3& other) { return length(other - normal) < 1e-9; }))
            continue;
        tried.push_back(normal);
        double depth = 0;
        for (const Arrival& arrival : arrivals)
            depth = std::max(depth, depthAlong(normal, arrival.moving, arrival.target));
        if (depth < least - tie || (depth < least + tie && dot(normal - best->touch.normal, direction) < 0)) {
            least = depth;
            best = &candidate;
        }
    }
    return *best;
}

/// Where faces or edges lie against each other, the point straight ahead of the middle is the one that users expect.
Vec3 centredPoint(const Arrival& chosen, const std::vector<Arrival>& arrivals) {
    const Vec3& middle = chosen.moving.middle();
    const Vec3 ahead = middle - chosen.touch.normal * dot(middle - chosen.touch.point, chosen.touch.normal);
    const Convex spot = Convex::point(ahead).grown(tie);
    const bool isOnBoth = touches(spot, chosen.moving) && std::ranges::any_of(arrivals, [&](const Arrival& each) {
                              return touches(spot, each.target);
                          });
    return isOnBoth ? ahead : chosen.touch.point;
}

} // namespace

bool overlaps(const PosedCollider& a, const PosedCollider& b) {
    if (belongsSecond(a, b))
        return overlaps(b, a);
    if (const auto* own = ownGeometry(a, b))
        return own->overlaps(a, b);
    const Pair pair(a, b);
    double searching = 0;
    pair.visitFirst(Vec3(0), searching, 0, [&](const Convex& piece) {
        if (solidCellAt(pair.second(), piece.middle()))
            searching = -1;
        pair.visitSecond(piece, Vec3(0), searching, [&](const Convex& other) {
            if (touches(piece, other))
                searching = -1;
        });
    });
    return searching < 0;
}

std::optional<Touch> penetration(const PosedCollider& a, const PosedCollider& b) {
    std::optional<Touch> deepest;
    if (belongsSecond(a, b)) {
        if (const auto touch = penetration(b, a))
            deepest = {touch->distance, touch->point - touch->distance * touch->normal, -touch->normal};
        return deepest;
    }
    if (const auto* own = ownGeometry(a, b))
        return own->penetration(a, b);
    const Pair pair(a, b);
    pair.visitFirst(Vec3(0), 0, 0, [&](const Convex& piece) {
        if (const auto touch = penetrationOfPiece(pair, piece);
            touch && (!deepest || touch->distance > deepest->distance))
            deepest = pair.fromLocal(*touch);
    });
    return deepest;
}

std::optional<Touch> sweep(const PosedCollider& moving, const Vec3& direction, double maxDistance,
                           const PosedCollider& target) {
    if (const auto start = penetration(moving, target))
        return Touch{0, start->point, start->normal};
    return obstruction(moving, 0, direction, maxDistance, target);
}

std::optional<Touch> obstruction(const PosedCollider& moving, double margin, const Vec3& direction, double maxDistance,
                                 const PosedCollider& target) {
    if (const auto* own = ownGeometry(moving, target))
        return own->obstruction(moving, margin, direction, maxDistance, target);
    const Pair pair(moving, target);
    const Vec3 way = pair.toLocal(direction);
    double reach = maxDistance;
    std::vector<Arrival> arrivals;
    pair.visitFirst(way, reach, margin, [&](const Convex& piece) {
        pair.visitSecond(piece, way, reach, [&](const Convex& other) {
            auto touch = sweep(piece, way, reach, other);
            if (!touch)
                return;
            const Convex moved = piece.moved(touch->distance * way);
            if (const auto face = other.faceNormal()) {
                const Vec3 normal = dot(moved.middle() - other.middle() - tie * way, *face) < 0 ? -*face : *face;
                touch->normal = depthAlong(normal, moved, other) <= toleranceOf(moved, other) ? normal : touch->normal;
            }
            if (touch->distance == 0 && dot(touch->normal, way) > -1e-6)
                return;
            if (touch->distance + tie < reach) {
                reach = touch->distance + tie;
                std::erase_if(arrivals, [&](const Arrival& arrival) { return arrival.touch.distance > reach; });
            }
            arrivals.push_back({*touch, moved, other});
        });
    });
    if (arrivals.empty())
        return std::nullopt;
    const Arrival& chosen = clearest(arrivals, way);
    return pair.fromLocal({chosen.touch.distance, centredPoint(chosen, arrivals), chosen.touch.normal});
}

} // namespace orrery
