#include "engine/physics/backends/builtin/collision/separation.h"

#include "engine/physics/backends/builtin/collision/simplex.h"

namespace orrery::builtin {
namespace {

constexpr Fixed precision = touchingGap / 4;
/// Between cores that are closer, rounding decides the normal.
constexpr Fixed clearance = ratio(1, 20'000);

/// The search of Gilbert, Johnson and Keerthi. Its gap is true only while the cores are apart.
Separation search(const Piece& a, const Piece& b, const Vec& firstNormal, Fixed enough) {
    constexpr int mostTurns = 48;
    const Fixed radii = a.radius + b.radius;
    Simplex simplex{.normal = firstNormal == Vec() ? Vec{0, 1, 0} : firstNormal};
    Separation widest{-vast, simplex.normal, b.middle};
    for (int turn = 0, stalls = 0; turn < mostTurns && stalls < 3 && simplex.distance > precision / 8; ++turn) {
        const Vec onSecond = b.furthest(simplex.normal);
        const Simplex::Corner corner{a.furthest(-simplex.normal) - onSecond, onSecond};
        // Near the best normal the width hardly changes, so the later of two that round alike is the truer.
        if (const Fixed width = dot(corner.point, simplex.normal); width > widest.gap - precision / 8)
            widest = {width, simplex.normal, widest.point};
        if (widest.gap - radii > enough || simplex.distance - widest.gap <= precision)
            break;
        const Fixed before = simplex.distance;
        simplex = simplex.with(corner);
        stalls += simplex.distance >= before ? 1 : 0;
        widest.point = simplex.onSecond;
    }
    return {widest.gap - radii, widest.normal, widest.point + widest.normal * b.radius};
}

/// The best of the directions in which pieces usually part.
void tryLikelyNormals(const Piece& a, const Piece& b, bool areFlat, Separation& best) {
    const auto consider = [&](const Vec& normal) {
        if (normal == Vec() || (areFlat && abs(normal.z) > ratio(1, 1000)))
            return;
        if (const Fixed gap = gapAlong(normal, a, b); gap > best.gap)
            best = {gap, normal, best.point};
    };
    for (const Piece* piece : {&a, &b}) {
        const bool isFacet = piece->core == Piece::Core::Facet;
        for (std::size_t axis = 0; axis < (isFacet ? 1 : 3); ++axis) {
            const Vec& normal = isFacet ? piece->facetNormal() : piece->axes[axis];
            consider(normal);
            consider(-normal);
        }
    }
    consider(-a.faceTowards(-best.normal));
    consider(b.faceTowards(best.normal));
}

} // namespace

Fixed gapAlong(const Vec& normal, const Piece& a, const Piece& b) {
    return dot(a.furthest(-normal) - b.furthest(normal), normal) - a.radius - b.radius;
}

Separation separate(const Piece& a, const Piece& b, bool areFlat, Fixed enough) {
    constexpr int mostTurns = 12;
    const Fixed radii = a.radius + b.radius;
    Separation best = search(a, b, unit(a.middle - b.middle), enough);
    if (best.gap > enough || best.gap + radii > clearance)
        return best;
    // Moved just clear along any normal, the cores are nearest along one that is at least as good.
    tryLikelyNormals(a, b, areFlat, best);
    for (int turn = 0; turn < mostTurns; ++turn) {
        const Vec shift = best.normal * (4 * clearance - best.gap - radii);
        const Separation clear = search(a.moved(shift), b, best.normal, vast);
        const Fixed gap = clear.gap - dot(shift, clear.normal);
        best.point = clear.point;
        if (gap <= best.gap + precision)
            break;
        best = {gap, clear.normal, clear.point};
    }
    return best;
}

bool touches(const Piece& a, const Piece& b) {
    return search(a, b, unit(a.middle - b.middle), touchingGap).gap <= touchingGap;
}

Separation separateBoxes(const Piece& a, const Piece& b, Fixed enough) {
    // A face gives a steadier contact than two edges do.
    constexpr Fixed edgeHandicap = ratio(1, 10'000);
    const Mat turn{{b.axes.back(a.axes[0]), b.axes.back(a.axes[1]), b.axes.back(a.axes[2])}};
    const Mat spread{{abs(turn[0]), abs(turn[1]), abs(turn[2])}};
    const Vec inB = b.axes.back(a.middle - b.middle);
    const Vec inA = turn.back(inB);
    const Vec gapsOfB = abs(inB) - b.extents - spread * a.extents;
    const Vec gapsOfA = abs(inA) - a.extents - spread.back(b.extents);
    Separation best{-vast};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (gapsOfB[axis] > best.gap)
            best = {gapsOfB[axis], inB[axis] < 0 ? -b.axes[axis] : b.axes[axis]};
        if (gapsOfA[axis] > best.gap)
            best = {gapsOfA[axis], inA[axis] < 0 ? -a.axes[axis] : a.axes[axis]};
    }
    Fixed toBeat = best.gap + edgeHandicap;
    for (std::size_t edges = 0; edges < 9 && best.gap <= enough; ++edges) {
        const std::size_t i = edges / 3;
        const std::size_t j = edges % 3;
        const std::size_t i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
        const Fixed sineSquared = 1 - turn[i][j] * turn[i][j];
        if (sineSquared < ratio(1, 10'000))
            continue;
        const Fixed offset = Fixed::rounded(times(inB[j1], turn[i][j2]) - times(inB[j2], turn[i][j1]));
        const Fixed scaledGap =
            abs(offset) - Fixed::rounded(times(a.extents[i1], spread[i2][j]) + times(a.extents[i2], spread[i1][j]) +
                                         times(b.extents[j1], spread[i][j2]) + times(b.extents[j2], spread[i][j1]));
        if (times(scaledGap, abs(scaledGap)) <= times(toBeat * sineSquared, abs(toBeat)))
            continue;
        const Vec normal = unit(wideCross(a.axes[i], b.axes[j]));
        best = {scaledGap / sqrt(sineSquared), offset < 0 ? -normal : normal};
        toBeat = best.gap;
    }
    return best;
}

std::optional<Separation> firstTouch(const Piece& moving, const Vec& direction, Fixed reach, const Piece& target,
                                     bool areFlat) {
    // Each turn crosses the slab between the two, so it never passes the first touch.
    constexpr int mostTurns = 48;
    Separation slab = separate(moving, target, areFlat);
    Separation touch{0, slab.normal, slab.point};
    for (int turn = 0; turn < mostTurns && slab.gap > touchingGap; ++turn) {
        const Fixed approach = -dot(slab.normal, direction);
        if (approach <= 0 || times(slab.gap, 1) > times(approach, reach - touch.gap + touchingGap))
            return std::nullopt;
        touch.gap += slab.gap / approach;
        touch.normal = slab.normal;
        slab = search(moving.moved(direction * touch.gap), target, slab.normal, vast);
        if (slab.gap + moving.radius + target.radius > clearance)
            touch.normal = slab.normal;
    }
    if (touch.gap > 0) // Cores that touch have no nearest points to speak of.
        touch.point =
            search(moving.moved(direction * touch.gap + touch.normal * clearance), target, touch.normal, vast).point;
    touch.gap = std::min(touch.gap, reach);
    return touch;
}

} // namespace orrery::builtin
