#include "engine/physics/contacts/separation.h"

namespace orrery::rigid {
namespace {

void consider(const Vec3& normal, const Piece& a, const Piece& b, Separation& best) {
    if (normal == Vec3(0))
        return;
    if (const double gap = gapAlong(normal, a, b); gap > best.gap)
        best = {gap, normal};
}

/// The directions in which pieces usually part. In a plane, the best is among them.
void tryLikelyNormals(const Piece& a, const Piece& b, bool isFlat, Separation& best) {
    for (const auto& [piece, side] : {std::pair(&a, -1.0), std::pair(&b, 1.0)}) {
        const bool isFacet = piece->core == Piece::Core::Facet;
        for (int axis = 0; axis < (isFacet ? 1 : isFlat ? 2 : 3); ++axis) {
            const Vec3& normal = isFacet ? piece->facetNormal() : piece->axes[axis];
            consider(normal, a, b, best);
            consider(-normal, a, b, best);
        }
        if (isFlat && piece->hull)
            for (const Hull::Face& face : piece->hull->faces)
                consider(side * (piece->axes * face.normal), a, b, best);
    }
    consider(-a.faceTowards(-best.normal), a, b, best);
    consider(b.faceTowards(best.normal), a, b, best);
}

} // namespace

Separation partFaces(const Piece& a, const Piece& b) {
    const Mat3 turn = transpose(b.axes) * a.axes;
    const Mat3 spread(abs(turn[0]), abs(turn[1]), abs(turn[2]));
    const Vec3 inB = (a.middle - b.middle) * b.axes;
    const Vec3 inA = inB * turn;
    const Vec3 gapsOfB = abs(inB) - b.extents - spread * a.extents;
    const Vec3 gapsOfA = abs(inA) - a.extents - b.extents * spread;
    const bool isOfA = largest(gapsOfA) > largest(gapsOfB);
    const Vec3& gaps = isOfA ? gapsOfA : gapsOfB;
    const int axis = axisOfLargest(gaps);
    return {largest(gaps), (isOfA ? a : b).axes[axis] * std::copysign(1.0, partOf(isOfA ? inA : inB, axis))};
}

Separation separate(const Piece& a, const Piece& b, const Search& search, Separator separator) {
    Separation slab = separator(a, b, search);
    slab.gap = gapAlong(slab.normal, a, b);
    if (slab.gap > search.enough)
        return slab;

    const double negligible = 2e-5 * search.size;
    const Vec3 found = slab.normal;
    for (const Vec3& face : {b.faceTowards(found), -a.faceTowards(-found)}) {
        if (face == found)
            break;
        if (dot(face, found) < 0.99)
            continue;
        if (const double gap = gapAlong(face, a, b); gap > slab.gap - negligible)
            return {gap, face, slab.point};
    }
    return slab;
}

Separation separateBy(const CoreTests& tests, const Piece& a, const Piece& b, Search search) {
    constexpr int mostTurns = 8;
    const double radii = a.radius + b.radius;
    const double clearance = 2e-3 * search.size;
    const auto nearestFrom = [&](const Piece& moved) {
        auto found = tests.nearest(moved, b, search);
        if (found) {
            found->gap = gapAlong(found->normal, a, b);
            found->point = found->point.value_or(b.middle) + found->normal * b.radius;
        }
        return found;
    };

    Separation best{gapAlong(search.guess, a, b), search.guess};
    if (best.gap > search.enough)
        return best;
    if (const double deep = -10 * clearance - radii; best.gap < deep) {
        const auto apart = nearestFrom(a);
        if (apart && apart->gap + radii > clearance)
            return *apart;
        if (apart && apart->gap > best.gap)
            best = *apart;
        if (best.gap < deep)
            tryLikelyNormals(a, b, search.isFlat, best);
        if (best.gap < deep && tests.wayOut)
            consider(tests.wayOut(a, b, search).value_or(Vec3(0)), a, b, best);
    }

    // Moved just clear along any normal, the cores are nearest along one that is at least as good.
    for (int turn = 0; turn < mostTurns; ++turn) {
        const double shift = std::max(clearance - best.gap - radii, 0.0);
        search.guess = best.normal;
        const auto clear = nearestFrom(a.moved(best.normal * shift));
        if (!clear)
            break;
        best.point = clear->point;
        if (clear->gap < best.gap - 1e-6 * search.size)
            break;
        best = *clear;
        if (shift == 0 || dot(best.normal, search.guess) > 1 - 1e-6)
            break;
    }
    return best;
}

} // namespace orrery::rigid
