#include "engine/physics/backends/builtin/collision/casts.h"

#include "engine/physics/backends/builtin/collision/seams.h"

namespace orrery::builtin {
namespace {

constexpr Fixed padding = ratio(1, 10'000);
/// Touches that are closer than this happen at once.
constexpr Fixed tie = 5 * touchingGap;

Box boundsOf(const PlacedShape& placed) {
    return placed.shape.bounds.outOf(placed.frame).grown(padding);
}

/// A distance after which the one box has passed the other.
Fixed pastAll(const Box& start, const Box& target) {
    return length(abs(target.centre() - start.centre()) + start.extents() + target.extents());
}

/// Calls `visit(piece, neighbours)` with each piece of the first that may meet the second, and the pieces that it may.
void visitPieces(const PlacedShape& first, Fixed margin, const Vec& travel, const PlacedShape& second,
                 const auto& visit) {
    if (first.shape.isEmpty() || second.shape.isEmpty())
        return;
    std::vector<Piece> firsts;
    std::vector<Piece> seconds;
    first.findPieces(boundsOf(second).grown(margin), -travel, firsts);
    for (Piece& piece : firsts) {
        piece.radius += margin;
        second.findPieces(piece.bounds().grown(padding), travel, seconds);
        visit(piece, seconds);
    }
}

Vec facing(const Vec& normal, const Vec& direction) {
    return dot(normal, direction) < 0 ? -normal : normal;
}

struct Arrival {
    Separation touch;
    Piece moved;
    Piece target;
};

/// Of arrivals at one time, that whose plane best parts all of their pieces, since the normal of a seam cuts into the
/// piece beyond it. Of equals, the most head-on.
const Arrival& clearest(std::span<const Arrival> arrivals, const Vec& direction) {
    return *std::ranges::min_element(arrivals, {}, [&](const Arrival& candidate) {
        Fixed depth;
        for (const Arrival& arrival : arrivals)
            depth = std::max(depth, -gapAlong(candidate.touch.normal, arrival.moved, arrival.target));
        return std::pair(std::max(depth, tie), dot(candidate.touch.normal, direction));
    });
}

/// Where faces or edges lie against each other, the point straight ahead of the middle is the one that users expect.
Vec centredPoint(const Separation& touch, const Piece& moved, const PlacedShape& target) {
    const Piece ahead{.middle = moved.middle - touch.normal * dot(moved.middle - touch.point, touch.normal),
                      .radius = touchingGap};
    std::vector<Piece> near;
    target.findPieces(ahead.bounds().grown(padding), {}, near);
    const auto isUnder = [&](const Piece& piece) { return touches(ahead, piece); };
    return isUnder(moved) && std::ranges::any_of(near, isUnder) ? ahead.middle : touch.point;
}

} // namespace

RayHit castRay(const Vec& origin, const Vec& direction, const PlacedShape& target) {
    if (target.shape.isEmpty())
        return {};
    const Piece point{.middle = origin};
    const Fixed reach = pastAll({origin, origin}, boundsOf(target));
    std::vector<Piece> pieces;
    target.findPieces(Box::about(origin, splat(padding)), direction * reach, pieces);
    RayHit hit{.startsInside = target.exitFrom(origin + direction * touchingGap) &&
                               target.exitFrom(origin - direction * touchingGap)};
    for (const Piece& piece : pieces) {
        auto touch = firstTouch(point, direction, hit.entry ? hit.entry->gap : reach, piece);
        if (!touch)
            continue;
        if (piece.core == Piece::Core::Facet) {
            touch->normal = target.shape.isSolid ? piece.facetNormal() : facing(piece.facetNormal(), -direction);
        } else if (touch->gap == 0 && gapAlong(touch->normal, point, piece) < -touchingGap) {
            hit.startsInside = true;
            continue;
        }
        if (dot(touch->normal, direction) < 0 && (!hit.entry || touch->gap < hit.entry->gap))
            hit.entry = touch;
    }
    return hit;
}

bool overlap(const PlacedShape& a, const PlacedShape& b) {
    bool found = false;
    visitPieces(a, 0, {}, b, [&](const Piece& piece, std::span<const Piece> others) {
        found = found || b.exitFrom(piece.middle) ||
                std::ranges::any_of(others, [&](const Piece& other) { return touches(piece, other); });
    });
    return found;
}

std::optional<Separation> deepestOverlap(const PlacedShape& a, const PlacedShape& b) {
    std::optional<Separation> deepest;
    const auto offer = [&](const Separation& slab) { deepest = !deepest || slab.gap < deepest->gap ? slab : *deepest; };
    visitPieces(a, 0, {}, b, [&](const Piece& piece, std::span<const Piece> others) {
        if (const auto exit = b.exitFrom(piece.middle))
            return offer({dot(piece.furthest(-exit->normal) - exit->point, exit->normal) - piece.radius, exit->normal,
                          exit->point});
        std::optional<Separation> overSeam;
        bool hasWayOut = false;
        for (const Piece& other : others) {
            const Separation slab = separate(piece, other, false, touchingGap);
            if (slab.gap > touchingGap)
                continue;
            if (isOnSeam(slab, other, others)) {
                const Vec normal = facing(other.facetNormal(), piece.middle - other.middle);
                overSeam = {gapAlong(normal, piece, other), normal, slab.point};
            } else {
                hasWayOut = true;
                offer(slab);
            }
        }
        if (overSeam && !hasWayOut)
            offer(*overSeam);
    });
    return deepest;
}

std::optional<Separation> castShape(const PlacedShape& moving, Fixed margin, const Vec& direction, Fixed reach,
                                    const PlacedShape& target) {
    if (moving.shape.isEmpty() || target.shape.isEmpty())
        return std::nullopt;
    reach = std::min(reach, pastAll(boundsOf(moving).grown(margin), boundsOf(target)));
    std::vector<Arrival> arrivals;
    visitPieces(moving, margin, direction * reach, target, [&](const Piece& piece, std::span<const Piece> others) {
        for (const Piece& other : others) {
            auto touch = firstTouch(piece, direction, reach, other);
            if (!touch)
                continue;
            const Piece moved = piece.moved(direction * touch->gap);
            if (const Vec face = other.faceTowards(other.core == Piece::Core::Facet
                                                       ? unit(moved.middle - other.middle - direction * tie)
                                                       : touch->normal);
                face != Vec())
                if (gapAlong(face, moved, other) >= -2 * touchingGap || isOnSeam(*touch, other, others))
                    touch->normal = face;
            if (dot(touch->normal, direction) > ratio(-1, 1'000'000))
                continue;
            reach = std::min(reach, touch->gap + tie);
            std::erase_if(arrivals, [&](const Arrival& arrival) { return arrival.touch.gap > reach; });
            arrivals.push_back({*touch, moved, other});
        }
    });
    if (arrivals.empty())
        return std::nullopt;
    const Arrival& chosen = clearest(arrivals, direction);
    return Separation{chosen.touch.gap, chosen.touch.normal, centredPoint(chosen.touch, chosen.moved, target)};
}

} // namespace orrery::builtin
