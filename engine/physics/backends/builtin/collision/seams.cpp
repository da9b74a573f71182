#include "engine/physics/backends/builtin/collision/seams.h"

#include <algorithm>

namespace orrery::builtin {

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
