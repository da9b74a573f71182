#include "engine/physics/contacts/patch.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace orrery::rigid {
namespace {

using Polygon = Few<Vec3, 2 * mostFaceCorners>;

/// Keeps the part of a point, a segment or a polygon that is behind a plane. Returns whichever of the two holds it.
Polygon* clip(Polygon& whole, Polygon& spare, const Vec3& through, const Vec3& outward) {
    std::array<double, 2 * mostFaceCorners> heights;
    bool isCut = false;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        heights[index] = dot(whole[index] - through, outward);
        isCut |= heights[index] > 0;
    }
    if (!isCut)
        return &whole;

    spare.clear();
    for (std::size_t from = 0; from < whole.size(); ++from) {
        const std::size_t to = from + 1 == whole.size() ? 0 : from + 1;
        if (heights[from] <= 0)
            spare.add(whole[from]);
        if ((heights[from] > 0) != (heights[to] > 0) && (whole.size() > 2 || from == 0))
            spare.add(whole[from] + (whole[to] - whole[from]) * (heights[from] / (heights[from] - heights[to])));
    }
    return &spare;
}

/// What lies over the base, as it is seen along the normal. It is in one of the two polygons.
const Polygon& partOver(const Feature& feature, const Feature& base, const Vec3& normal, std::array<Polygon, 2>& room) {
    Polygon* polygon = room.data();
    const auto cut = [&](const Vec3& through, const Vec3& outward) {
        polygon = clip(*polygon, room[polygon == room.data() ? 1 : 0], through, outward);
    };
    for (const Vec3& corner : feature.corners)
        polygon->add(corner);
    const auto& corners = base.corners;
    if (corners.size() == 2) {
        Vec3 along = corners[1] - corners[0];
        along -= normal * dot(along, normal);
        cut(corners[0], -along);
        cut(corners[1], along);
        return *polygon;
    }
    const Vec3 up = dot(cross(corners[1] - corners[0], corners[2] - corners[0]), normal) > 0 ? normal : -normal;
    for (std::size_t from = 0; from < corners.size() && !polygon->empty(); ++from)
        cut(corners[from], cross(corners[from + 1 == corners.size() ? 0 : from + 1] - corners[from], up));
    return *polygon;
}

/// Of a point or a segment.
Vec3 nearestOn(const Feature& feature, const Vec3& point) {
    const Vec3& from = feature.corners[0];
    const Vec3 along = feature.corners[feature.corners.size() - 1] - from;
    return along == Vec3(0) ? from : from + along * std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
}

/// A segment counts as a face if the other feature lies in one plane with it and the normal.
void treatAsFace(Feature& segment, const Feature& other, const Vec3& normal) {
    if (segment.corners.size() != 2 || other.corners.size() != 2 || segment.normal != Vec3(0))
        return;
    const Vec3 along = unit(segment.corners[1] - segment.corners[0]);
    const Vec3 sideways = unit(cross(along, normal));
    if (std::abs(dot(unit(other.corners[1] - other.corners[0]), sideways)) < 0.05)
        segment.normal = cross(sideways, along);
}

} // namespace

void addSpots(const Piece& a, const Piece& b, const Separation& slab, double negligible, std::vector<Spot>& spots) {
    const Vec3& normal = slab.normal;
    if (slab.point && (a.isBall() || b.isBall())) {
        const Vec3 onSecond = a.isBall() ? a.middle - normal * (a.radius + slab.gap) : b.middle + normal * b.radius;
        spots.push_back({onSecond + normal * slab.gap, onSecond, slab.gap});
        return;
    }

    const Feature first = a.featureTowards(-normal);
    Feature second = b.featureTowards(normal);
    treatAsFace(second, first, normal);
    const bool isFirstBase = -dot(first.normal, normal) > dot(second.normal, normal) + 1e-12;
    const Feature& base = isFirstBase ? first : second;

    double least = infinity;
    if (const double facing = dot(base.normal, normal) * (isFirstBase ? -1 : 1); facing > 0.3) {
        std::array<Polygon, 2> room;
        for (const Vec3& point : partOver(isFirstBase ? second : first, base, normal, room)) {
            const double apart = dot(point - base.corners[0], base.normal) / facing;
            const double gap = apart - a.radius - b.radius;
            const Vec3 onSecond = point + normal * (isFirstBase ? b.radius : b.radius - apart);
            spots.push_back({onSecond + normal * gap, onSecond, gap});
            least = std::min(least, gap);
        }
    }
    if (!slab.point || least <= slab.gap + negligible)
        return;

    // A wheel spins so fast that a point just beside its lowest line would be a kerb.
    Vec3 onSecond = *slab.point;
    if (first.normal == Vec3(0))
        onSecond = nearestOn(first, onSecond + normal * (slab.gap + a.radius)) - normal * (slab.gap + a.radius);
    else if (second.normal == Vec3(0))
        onSecond = nearestOn(second, onSecond - normal * b.radius) + normal * b.radius;
    spots.push_back({onSecond + normal * slab.gap, onSecond, slab.gap});
}

Few<const Spot*, 4> cornersOf(std::span<const Spot> spots, const Vec3& normal, double touching) {
    Few<const Spot*, 4> corners;
    const auto areApart = [&](std::size_t a, std::size_t b) {
        return dot(spots[a].onFirst - spots[b].onFirst, spots[a].onFirst - spots[b].onFirst) > touching * touching;
    };
    if (spots.size() <= 4) {
        for (std::size_t index = 0; index < spots.size(); ++index)
            if (std::ranges::all_of(std::views::iota(std::size_t{0}, index),
                                    [&](std::size_t other) { return areApart(index, other); }))
                corners.add(&spots[index]);
        return corners;
    }

    Few<const Spot*, 4> chosen;
    // Of equals it starts from one at the rim.
    const auto squareFromFirst = [&](const Spot& spot) {
        return dot(spot.onFirst - spots[0].onFirst, spot.onFirst - spots[0].onFirst);
    };
    const Spot* deepest = &*std::ranges::max_element(spots, {}, squareFromFirst);
    for (const Spot& spot : spots)
        deepest = spot.gap < deepest->gap - touching / 50 ? &spot : deepest;
    chosen.add(deepest);

    const double near = std::max(deepest->gap, 0.0) + touching;
    const auto addBest = [&](const auto& score, double least) {
        const Spot* best = nullptr;
        std::pair<bool, double> most(false, 0);
        for (const Spot& spot : spots) {
            const std::pair<bool, double> merit(spot.gap <= near, score(spot.onFirst));
            if (merit.second > least && merit > most && std::ranges::find(chosen, &spot) == chosen.end()) {
                most = merit;
                best = &spot;
            }
        }
        if (best)
            chosen.add(best);
    };
    const Vec3 start = deepest->onFirst;
    addBest([&](const Vec3& point) { return dot(point - start, point - start); }, touching * touching);
    if (chosen.size() == 2 && spots.size() > 2) {
        const Vec3 sideways = unit(cross(chosen[1]->onFirst - start, normal));
        addBest([&](const Vec3& point) { return dot(point - start, sideways); }, touching);
        addBest([&](const Vec3& point) { return dot(start - point, sideways); }, touching);
    }
    if (chosen.size() == 2) {
        // They lie in a line, which may go on past the deepest.
        const Vec3 onward = unit(start - chosen[1]->onFirst);
        addBest([&](const Vec3& point) { return dot(point - start, onward); }, touching);
    } else if (chosen.size() == 3) {
        // The first two were on one side of the area.
        const auto outside = [&](const Vec3& point) {
            double most = 0;
            for (std::size_t side = 0; side < 3; ++side) {
                const Vec3& from = chosen[side]->onFirst;
                const Vec3 out = unit(cross(chosen[(side + 1) % 3]->onFirst - from, normal));
                most = std::max(most,
                                dot(point - from, dot(chosen[(side + 2) % 3]->onFirst - from, out) > 0 ? -out : out));
            }
            return most;
        };
        addBest(outside, touching);
    }

    // They are solved in turn, and a turn that changed from step to step would shake a stack.
    for (const Spot& spot : spots)
        if (std::ranges::find(chosen, &spot) != chosen.end())
            corners.add(&spot);
    return corners;
}

} // namespace orrery::rigid
