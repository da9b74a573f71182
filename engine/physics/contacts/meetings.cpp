#include "engine/physics/contacts/meetings.h"

namespace orrery::rigid {

void MeetingFinder::find(const PlacedShape& first, const PlacedShape& second, const Approach& approach,
                         std::vector<Meeting>& meetings) {
    if (first.onlyPiece && second.onlyPiece)
        return meet(*first.onlyPiece, *second.onlyPiece, first.onlyPiece->middle, approach, meetings);

    const Bounds around = second.frame.outOf(second.shape.bounds()).grown(approach.slack);
    first.shape.findPieces(first.frame, around, -approach.travel, firsts_);
    for (const Piece& piece : firsts_) {
        if (const auto exit = second.shape.exitFrom(second.frame, piece.middle)) {
            const Piece mouth{.middle = exit->point};
            meetings.push_back({.a = piece,
                                .b = mouth,
                                .slab = {gapAlong(exit->normal, piece, mouth), exit->normal},
                                .isBuried = true});
            continue;
        }
        const bool isFacet = piece.core == Piece::Core::Facet;
        const Vec3 inside = isFacet ? first.frame.apply(first.shape.bounds().centre()) : piece.middle;
        second.shape.findPieces(second.frame, piece.bounds().grown(approach.slack), approach.travel, seconds_);
        for (const Piece& other : seconds_)
            if (!second.shape.isTerrain() || dot(piece.middle - other.middle, other.facetNormal()) >= 0)
                meet(piece, other, inside, approach, meetings);
    }
}

/// They are looked at once, where they will be and pressed together by the slack. Returns false if that is unclear.
bool MeetingFinder::meetSlowBoxes(const Piece& a, const Piece& b, const Approach& approach,
                                  std::vector<Meeting>& meetings) const {
    const Separation faces = partFaces(a, b);
    const double opening = dot(faces.normal, approach.travel);
    if (!(faces.gap <= approach.slack - std::min(opening, 0.0)))
        return true;
    if (!narrowphase_.overlapBoxes)
        return false;

    const Vec3 shift = approach.travel - faces.normal * (approach.slack + std::max(opening, 0.0));
    Overlap overlap;
    narrowphase_.overlapBoxes(a.moved(shift), b, approach.search.size, overlap);
    if (overlap.corners.empty())
        return true;
    double least = infinity;
    for (Overlap::Corner& corner : overlap.corners)
        least = std::min(least, corner.gap -= dot(overlap.normal, shift));

    // Pressing can make a narrow ledge look like a wall, and two edges that lie nearly flat have more than one point.
    const double likeness = dot(overlap.normal, faces.normal);
    if (least < std::min(faces.gap, 0.0) - 1e-4 * approach.search.size ||
        (overlap.corners.size() == 1 && likeness > 0.999 && likeness < 1 - 1e-12))
        return false;
    meetings.emplace_back(a, b, Separation{least, overlap.normal}, 0.0, approach.travel, approach.slack, 0.0, false,
                          overlap.corners);
    return true;
}

/// Pieces that will collide are looked at when they do. Their nearest points now would stop a body at a corner that
/// it only passes, and send a glancing ball the wrong way.
void MeetingFinder::meet(const Piece& a, const Piece& b, const Vec3& inside, const Approach& approach,
                         std::vector<Meeting>& meetings) const {
    constexpr int mostTurns = 16;
    const Vec3& travel = approach.travel;
    const double distance = length(travel);
    const bool areBoxes = a.core == Piece::Core::Box && b.core == Piece::Core::Box;
    const bool isSlow = distance < (areBoxes ? 0.1 : 0.005) * approach.search.size;
    if (areBoxes && isSlow && meetSlowBoxes(a, b, approach, meetings))
        return;

    Search search = approach.search;
    search.enough = approach.slack + distance;
    search.guess = b.core == Piece::Core::Facet ? b.faceTowards(inside - b.middle) : unit(a.middle - b.middle);
    if (search.guess == Vec3(0))
        search.guess = {0, 1, 0};
    double widest = approach.lastNormals.empty() ? 0 : gapAlong(search.guess, a, b);
    for (const Vec3& normal : approach.lastNormals) {
        if (const double gap = gapAlong(normal, a, b); gap > widest) {
            widest = gap;
            search.guess = normal;
        }
    }
    if (widest > search.enough)
        return;

    const double fine = 1e-3 * search.size;
    const double graze = 0.9 * restingDepth * search.size;
    Separation slab = separate(a, b, search, narrowphase_.separate);
    const auto isGrazing = [&] { return !areBoxes && std::abs(dot(slab.normal, travel)) < 0.3 * distance; };
    double time = 0;
    for (int turn = 0;; ++turn) {
        const double closing = -dot(slab.normal, travel);
        const double toCome = std::max(closing * (1 - time), 0.0);
        if (!(slab.gap <= toCome + approach.slack))
            return;
        // Only an overlap shows which faces of two boxes meet, or whether a near miss is one.
        const double aim = areBoxes ? -2 * fine : isGrazing() ? -graze : fine / 2;
        const double precision = isGrazing() ? graze / 2 : fine / 2;
        if (isSlow || slab.gap >= toCome || slab.gap < aim + precision || closing < precision || turn == mostTurns)
            break;
        time = std::min(time + (slab.gap - aim) / closing, 1.0);
        search.guess = slab.normal;
        slab = separate(a.moved(travel * time), b, search, narrowphase_.separate);
    }
    // What just fits past an edge would jam on any rounding error.
    const auto isOnFace = [&](const Piece& piece, const Vec3& way) {
        return dot(piece.faceTowards(way), way) > 1 - 1e-10;
    };
    const double leeway = isGrazing() && !isOnFace(a, -slab.normal) && !isOnFace(b, slab.normal) ? graze : 0;

    // Out of a sheet, the shortest way may be through.
    if (b.core == Piece::Core::Facet && slab.gap < 0) {
        if (const Vec3 side = b.faceTowards(inside - b.middle); dot(slab.normal, side) < -0.5)
            slab = {gapAlong(side, a.moved(travel * time), b), side};
    }
    meetings.push_back({a, b, slab, time, travel, approach.slack, leeway});
}

} // namespace orrery::rigid
