#include "engine/physics/backends/builtin/collision/narrowphase.h"

namespace orrery::builtin {
namespace {

/// Whether the piece reaches through the facet straight below its middle.
bool isSunkIn(const Piece& piece, const Piece& facet) {
    const Vec& normal = facet.facetNormal();
    const Piece foot{.middle = piece.middle - normal * dot(piece.middle - facet.middle, normal),
                     .radius = ratio(1, 10'000)};
    return touches(foot, facet) && touches(foot, piece);
}

} // namespace

std::span<const Patch> Narrowphase::patchesBetween(const PlacedShape& first, const PlacedShape& second,
                                                   const Approach& approach) {
    approach_ = approach;
    fineLength_ = std::clamp(std::min(first.shape.thickness, second.shape.thickness) * ratio(1, 50), ratio(1, 100'000),
                             ratio(1, 1000));
    isFlat_ = first.shape.isFlat;
    groupCount_ = 0;
    const auto isSimple = [](const Shape& shape) { return shape.solids.size() == 1 && shape.sheets.empty(); };
    if (isSimple(first.shape) && isSimple(second.shape)) {
        meet(first.shape.solids[0].in(first.frame), second.shape.solids[0].in(second.frame));
    } else {
        first.findPieces(second.shape.bounds.outOf(second.frame).grown(approach.slack), -approach.travel, firsts_);
        for (const Piece& piece : firsts_)
            meetAll(piece, second);
    }
    patches_.clear();
    for (const Group& group : std::span(groups_).first(groupCount_))
        patches_.push_back({group.normal, cornersOf(group.spots, group.normal, fineLength_)});
    return patches_;
}

void Narrowphase::meetAll(const Piece& piece, const PlacedShape& second) {
    if (const auto exit = second.exitFrom(piece.middle)) {
        const Fixed gap = dot(piece.furthest(-exit->normal) - exit->point, exit->normal) - piece.radius;
        spots_.assign(1, {piece.middle, piece.middle, gap});
        return addGroup(exit->normal);
    }
    second.findPieces(piece.bounds().grown(approach_.slack), approach_.travel, seconds_);
    for (const Piece& other : seconds_)
        if (!second.shape.isSolid || dot(piece.middle - other.middle, other.facetNormal()) >= 0)
            meet(piece, other);
}

/// Pieces that will collide are looked at just after they have, when it is plain which faces meet. Their nearest
/// points now would stop a body at a corner that it only passes, or at the seam between two blocks of a floor.
void Narrowphase::meet(const Piece& a, const Piece& b) {
    constexpr int mostTurns = 12;
    const Vec& travel = approach_.travel;
    const bool areBoxes = a.core == Piece::Core::Box && b.core == Piece::Core::Box;
    const Fixed enough = approach_.slack + abs(travel.x) + abs(travel.y) + abs(travel.z);
    Piece moved = a;
    Separation slab;
    Fixed time;
    Fixed closing;
    for (int turn = 0;; ++turn) {
        slab = areBoxes ? separateBoxes(moved, b, enough) : separate(moved, b, isFlat_, enough);
        closing = -dot(slab.normal, travel);
        const Fixed toCome = std::max(closing * (1 - time), Fixed());
        if (slab.gap > toCome + approach_.slack)
            return;
        if (slab.gap >= toCome || slab.gap < -half(fineLength_) || 5 * closing < fineLength_ || turn == mostTurns)
            break;
        time = std::min(time + (slab.gap + fineLength_) / closing, 1 + fineLength_ / largest(abs(travel)));
        moved.middle = a.middle + travel * time;
    }
    if (b.core == Piece::Core::Facet) {
        const Vec side = dot(approach_.centre - b.middle, b.facetNormal()) < 0 ? -b.facetNormal() : b.facetNormal();
        const bool isSeam = isOnSeam(slab, b, seconds_);
        if (isSeam && !isSunkIn(moved, b))
            return;
        // Between things without thickness, the shortest way out may be through.
        if (isSeam || (a.core == Piece::Core::Facet && dot(slab.normal, side) < ratio(-9, 10) && slab.gap < 0)) {
            slab = {gapAlong(side, moved, b), side, slab.point};
            closing = -dot(side, travel);
        }
    }
    spots_.clear();
    addSpots(moved, b, slab, spots_);
    for (Spot& spot : spots_) {
        spot.onFirst -= moved.middle - a.middle;
        spot.gap += std::max(closing * time, Fixed());
    }
    std::erase_if(spots_, [&](const Spot& spot) { return spot.gap > approach_.slack + std::max(closing, Fixed()); });
    if (!spots_.empty())
        addGroup(slab.normal);
}

void Narrowphase::addGroup(const Vec& normal) {
    for (Group& group : std::span(groups_).first(groupCount_)) {
        if (dot(group.normal, normal) > ratio(99'999, 100'000)) {
            group.spots.insert(group.spots.end(), spots_.begin(), spots_.end());
            return;
        }
    }
    groups_.resize(std::max(groups_.size(), ++groupCount_));
    groups_[groupCount_ - 1].normal = normal;
    groups_[groupCount_ - 1].spots = spots_;
}

} // namespace orrery::builtin
