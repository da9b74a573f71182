#include "engine/geometry/convex_distance.h"

#include "engine/geometry/convex_depth.h"

#include <array>

namespace orrery {
namespace {

/// A point of the first core less one of the second. The cores are as far apart as all such points are from zero.
struct Corner {
    Vec3 point{0};
    Vec3 onSecond{0};
};

/// The fewest corners whose hull holds its point nearest to zero.
struct Simplex {
    std::array<Corner, 3> corners;
    int size = 0;
    double distance = infinity;
    Vec3 normal{0, 1, 0}; // From zero to that point.
    Vec3 onSecond{0};
};

Vec3 unitOrUp(const Vec3& vector) {
    const double size = length(vector);
    return size > 0 ? vector / size : Vec3(0, 1, 0);
}

Simplex nearestOf(const Corner& a) {
    return {{a}, 1, length(a.point), unitOrUp(a.point), a.onSecond};
}

Simplex nearestOf(const Corner& a, const Corner& b) {
    const Vec3 side = b.point - a.point;
    const double square = dot(side, side);
    const double fraction = -dot(a.point, side) / square;
    if (!(fraction > 0 && fraction < 1))
        return nearestOf(fraction >= 1 ? b : a);
    // Squaring it to the side again keeps the normal true where the distance is tiny and the side long.
    Vec3 nearest = a.point + fraction * side;
    nearest -= side * (dot(nearest, side) / square);
    return {{a, b}, 2, length(nearest), unitOrUp(nearest), mix(a.onSecond, b.onSecond, fraction)};
}

Simplex nearestOf(const Corner& a, const Corner& b, const Corner& c) {
    const std::array corners{a, b, c};
    const auto normal = normalOf(a.point, b.point, c.point);
    Simplex nearest;
    Vec3 onSecond(0);
    double total = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const Corner& from = corners[(index + 1) % 3];
        const Corner& to = corners[(index + 2) % 3];
        if (const double weight = normal ? dot(cross(from.point, to.point - from.point), *normal) : 0; weight > 0) {
            onSecond += weight * corners[index].onSecond;
            total += weight;
            continue;
        }
        const Simplex edge = nearestOf(from, to);
        if (normal && edge.size == 2)
            return edge;
        nearest = edge.distance < nearest.distance ? edge : nearest;
    }
    if (nearest.size > 0 || !normal)
        return nearest;
    const double height = dot(a.point, *normal);
    return {corners, 3, std::abs(height), height < 0 ? -*normal : *normal, onSecond / total};
}

/// The tip is on the same side of the base as zero.
Simplex nearestOf(const std::array<Corner, 3>& base, const Corner& tip) {
    Simplex nearest;
    Vec3 onSecond = tip.onSecond;
    for (std::size_t index = 0; index < 3; ++index) {
        const Corner& from = base[(index + 1) % 3];
        const Corner& to = base[(index + 2) % 3];
        const Vec3 normal = normalOf(from.point, to.point, tip.point).value_or(Vec3(0));
        const double height = dot(base[index].point - tip.point, normal);
        if (const double weight = height == 0 ? -1 : -dot(tip.point, normal) / height; weight >= 0) {
            onSecond += weight * (base[index].onSecond - tip.onSecond);
            continue;
        }
        const Simplex face = nearestOf(from, to, tip);
        if (height != 0 && face.size == 3)
            return face;
        nearest = face.distance < nearest.distance ? face : nearest;
    }
    return nearest.size > 0 ? nearest : Simplex{.distance = 0, .onSecond = onSecond};
}

Simplex extended(const Simplex& simplex, const Corner& corner) {
    switch (simplex.size) {
    case 0: return nearestOf(corner);
    case 1: return nearestOf(simplex.corners[0], corner);
    case 2: return nearestOf(simplex.corners[0], simplex.corners[1], corner);
    default: return nearestOf(simplex.corners, corner);
    }
}

/// The widest slab found between two shapes (Gilbert, Johnson and Keerthi), or any that is wider than `enough`.
/// Its width is negative where they overlap, and then exact only while their cores are apart.
Touch gapBetween(const Convex& a, const Convex& b, double enough = infinity) {
    constexpr int mostTurns = 100;
    const double precision = toleranceOf(a, b) / 8;
    const double radii = a.radius() + b.radius();
    Simplex simplex{.normal = unitOrUp(a.middle() - b.middle())};
    Touch gap{-infinity, b.middle(), simplex.normal};
    double nearest = infinity;
    for (int turn = 0; turn < mostTurns && nearest > precision; ++turn) {
        const Vec3 onSecond = b.furthest(simplex.normal);
        const Corner corner{a.furthest(-simplex.normal) - onSecond, onSecond};
        if (const double width = dot(corner.point, simplex.normal); width > gap.distance) {
            gap.distance = width;
            gap.normal = simplex.normal;
        }
        if (gap.distance - radii > enough || simplex.distance - gap.distance <= precision)
            break;
        simplex = extended(simplex, corner);
        if (simplex.distance <= nearest + precision) {
            nearest = simplex.distance;
            gap.point = simplex.onSecond + b.radius() * simplex.normal;
        }
    }
    return {gap.distance - radii, gap.point, gap.normal};
}

/// Whether a gap's normal is better than rounding noise.
bool areCoresApart(const Touch& gap, const Convex& a, const Convex& b) {
    return gap.distance + a.radius() + b.radius() > 1000 * toleranceOf(a, b);
}

} // namespace

bool touches(const Convex& a, const Convex& b) {
    const double tolerance = toleranceOf(a, b);
    return gapBetween(a, b, tolerance).distance <= tolerance;
}

std::optional<Touch> penetration(const Convex& a, const Convex& b) {
    const double tolerance = toleranceOf(a, b);
    const Touch gap = gapBetween(a, b, tolerance);
    if (!(gap.distance <= tolerance))
        return std::nullopt;
    if (areCoresApart(gap, a, b))
        return Touch{std::max(-gap.distance, 0.0), gap.point, gap.normal};
    const Vec3 normal = shortestWayOut(a, b);
    const double depth = std::max(depthAlong(normal, a, b), 0.0);
    return Touch{depth, partingPoint(a, b, normal, depth), normal};
}

std::optional<Touch> sweep(const Convex& moving, const Vec3& direction, double maxDistance, const Convex& target) {
    // Each turn crosses the slab between the two, so it never passes the first touch.
    constexpr int mostTurns = 64;
    Touch touch;
    for (int turn = 0; turn < mostTurns; ++turn) {
        const Convex moved = moving.moved(touch.distance * direction);
        const double tolerance = toleranceOf(moved, target);
        const Touch gap = gapBetween(moved, target);
        touch.point = gap.point;
        if (gap.distance <= tolerance) {
            if (areCoresApart(gap, moved, target))
                touch.normal = gap.normal;
            else if (turn == 0)
                touch.normal = shortestWayOut(moved, target);
            break;
        }
        const double approach = -dot(gap.normal, direction);
        touch.distance += gap.distance / approach;
        touch.normal = gap.normal;
        if (!(approach > 1e-14 && touch.distance <= maxDistance + tolerance))
            return std::nullopt;
    }
    touch.distance = std::min(touch.distance, maxDistance);
    return touch;
}

Vec3 partingPoint(const Convex& a, const Convex& b, const Vec3& normal, double depth) {
    return gapBetween(a.moved((depth + 1000 * toleranceOf(a, b)) * normal), b).point;
}

} // namespace orrery
