#include "engine/physics/backends/builtin/collision/patch.h"

#include <utility>

namespace orrery::builtin {
namespace {

using Polygon = Few<Vec, 2 * mostFaceCorners>;

/// Differences of depth that are not worth a change of normal or of corner.
constexpr Fixed negligible = ratio(1, 20'000);

/// Keeps the part of a point, a segment or a polygon that is behind a plane.
void clip(Polygon& polygon, const Vec& through, const Vec& outward) {
    std::array<Fixed, 2 * mostFaceCorners> heights;
    bool isCut = false;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        heights[index] = dot(polygon[index] - through, outward);
        isCut |= heights[index] > 0;
    }
    if (!isCut)
        return;
    const Polygon whole = polygon;
    polygon.clear();
    for (std::size_t from = 0; from < whole.size(); ++from) {
        const std::size_t to = from + 1 == whole.size() ? 0 : from + 1;
        if (heights[from] <= 0)
            polygon.add(whole[from]);
        if ((heights[from] > 0) != (heights[to] > 0) && (whole.size() > 2 || from == 0))
            polygon.add(whole[from] + (whole[to] - whole[from]) * (heights[from] / (heights[from] - heights[to])));
    }
}

/// What lies over the base, as it is seen along the normal.
Polygon partOver(const Feature& feature, const Feature& base, const Vec& normal) {
    Polygon polygon;
    for (const Vec& corner : feature.corners)
        polygon.add(corner);
    const auto& corners = base.corners;
    if (corners.size() == 2) {
        Vec along = unit(corners[1] - corners[0]);
        along -= normal * dot(along, normal);
        clip(polygon, corners[0], -along);
        clip(polygon, corners[1], along);
        return polygon;
    }
    const bool isAnticlockwise = areaOf(corners[1] - corners[0], corners[2] - corners[0], normal) > 0;
    for (std::size_t from = 0; from < corners.size() && !polygon.empty(); ++from) {
        Vec side = corners[from + 1 == corners.size() ? 0 : from + 1] - corners[from];
        if (largest(abs(side)) > 1000)
            side = unit(side);
        clip(polygon, corners[from], cross(side, isAnticlockwise ? normal : -normal));
    }
    return polygon;
}

/// A segment counts as a face if the other feature lies in one plane with it and the normal.
void treatAsFace(Feature& segment, const Feature& other, const Vec& normal) {
    if (segment.corners.size() != 2 || other.corners.size() != 2 || segment.normal != Vec())
        return;
    const Vec along = unit(segment.corners[1] - segment.corners[0]);
    const Vec sideways = unit(wideCross(along, normal));
    if (abs(dot(unit(other.corners[1] - other.corners[0]), sideways)) < ratio(1, 20))
        segment.normal = cross(sideways, along);
}

} // namespace

void addSpots(const Piece& a, const Piece& b, Separation& slab, std::vector<Spot>& spots) {
    const bool areBoxes = a.core == Piece::Core::Box && b.core == Piece::Core::Box;
    const Feature first = a.featureTowards(-slab.normal);
    Feature second = b.featureTowards(slab.normal);
    treatAsFace(second, first, slab.normal);
    const bool isFirstBase = -dot(first.normal, slab.normal) > dot(second.normal, slab.normal) + ratio(1, 1'000'000);
    const Feature& base = isFirstBase ? first : second;
    const Vec faceNormal = isFirstBase ? -base.normal : base.normal;
    if (!areBoxes && dot(faceNormal, slab.normal) > ratio(999, 1000) && a.radius + b.radius == 0 &&
        gapAlong(faceNormal, a, b) > slab.gap - negligible)
        slab.normal = faceNormal;

    const Vec& normal = slab.normal;
    Fixed least = vast;
    if (const Fixed facing = dot(faceNormal, normal); facing > ratio(3, 10)) {
        const Fixed stretch = 1 / facing;
        for (const Vec& point : partOver(isFirstBase ? second : first, base, normal)) {
            const Fixed apart = dot(point - base.corners[0], base.normal) * stretch;
            const Fixed gap = apart - a.radius - b.radius;
            const Vec onSecond = point + normal * (isFirstBase ? b.radius : b.radius - apart);
            spots.push_back({onSecond + normal * gap, onSecond, gap});
            least = std::min(least, gap);
        }
    }
    if (!areBoxes && least > slab.gap + negligible)
        spots.push_back({slab.point + normal * slab.gap, slab.point, slab.gap});
}

Few<Spot, 4> cornersOf(std::span<const Spot> spots, const Vec& normal, Fixed touching) {
    Few<const Spot*, 4> chosen;
    const Spot* deepest = spots.data();
    for (const Spot& spot : spots)
        deepest = spot.gap < deepest->gap - negligible ? &spot : deepest;
    chosen.add(deepest);
    const Fixed near = std::max(deepest->gap, Fixed()) + touching;
    const auto addBest = [&](const auto& score, Wide least) {
        const Spot* best = nullptr;
        std::pair<bool, Wide> most(false, 0);
        for (const Spot& spot : spots) {
            const std::pair<bool, Wide> merit(spot.gap <= near, score(spot.onSecond));
            if (merit.second > least && merit > most) {
                most = merit;
                best = &spot;
            }
        }
        if (best)
            chosen.add(best);
    };
    const Vec start = deepest->onSecond;
    addBest([&](const Vec& point) { return wideDot(point - start, point - start); }, times(touching, touching));
    if (chosen.size() == 2 && spots.size() > 2) {
        const Vec sideways = unit(wideCross(chosen[1]->onSecond - start, normal));
        addBest([&](const Vec& point) { return wideDot(point - start, sideways); }, times(touching, 1));
        addBest([&](const Vec& point) { return wideDot(start - point, sideways); }, times(touching, 1));
    }
    // They are solved in turn, and a turn that changed from step to step would shake a stack.
    Few<Spot, 4> corners;
    for (const Spot& spot : spots)
        if (std::ranges::find(chosen, &spot) != chosen.end())
            corners.add(spot);
    return corners;
}

bool isOnSeam(const Separation& slab, const Piece& facet, std::span<const Piece> neighbours) {
    constexpr Fixed width = ratio(1, 20'000);
    if (facet.core != Piece::Core::Facet || largest(abs(cross(slab.normal, facet.facetNormal()))) < ratio(1, 5000))
        return false;
    const Piece point{.middle = slab.point, .radius = width};
    return std::ranges::any_of(neighbours, [&](const Piece& other) {
        if (other.core != Piece::Core::Facet || abs(dot(slab.point - other.middle, other.facetNormal())) > width)
            return false;
        const Vec onward = other.furthest(slab.normal) - slab.point;
        return dot(onward, slab.normal) > width + largest(abs(onward)) / 5000 && touches(point, other);
    });
}

} // namespace orrery::builtin
