#include "engine/geometry/decomposition/decomposition.h"

#include "engine/geometry/convex_hull.h"
#include "engine/geometry/decomposition/hulls.h"
#include "engine/geometry/decomposition/recent_cache.h"

#include <algorithm>

namespace orrery {
namespace {

using Sources = Decomposition::Sources;

/// How far a hull may stand off its shape, as a share of the shape's width.
constexpr double usualPrecision = 0.007;
constexpr double bestPrecision = 0.002;

enum class Method : std::uint8_t { Whole, Closely, Hollows };

Digest keyOf(Sources sources, const auto&... more) {
    Hasher hasher;
    hasher.add(more...);
    for (const ColliderRecipe::Source& source : sources)
        hasher.add(source.shape.mesh->vertices.digest(), source.shape.mesh->triangles.digest(), source.shape.meshScale,
                   source.placement);
    return hasher.digest();
}

Decomposition::Pointer remembered(Method method, Sources sources, std::size_t mostHulls, const auto& make) {
    static RecentCache<Decomposition> cache;
    return cache.get(keyOf(sources, method, mostHulls), make, [](const Decomposition& made) {
        constexpr std::size_t bytesOfVertex = 200; // With its triangles and their index.
        std::size_t vertices = 0;
        for (const MeshPointer& hull : made.hulls)
            vertices += hull->vertices.size();
        return bytesOfVertex * vertices;
    });
}

Decomposition cutAndJoined(const Enclosure& enclosure, std::size_t mostHulls, double precision) {
    const Gauge gauge(enclosure, precision);
    const std::vector<MeshPointer> pieces = cutIntoHulls(gauge, mostHulls == 1 ? 1 : 3 * mostHulls + 64);
    Decomposition result{joinHulls(gauge, pieces, mostHulls), {}, enclosure.solid() != nullptr};
    for (MeshPointer& hull : result.hulls)
        hull = mapped(*hull, enclosure.axes());
    result.matter = result.weighsAsSolid ? Matter::within(*enclosure.solid())
                                         : Matter::within(pieces).at({.stretch = enclosure.axes()});
    return result;
}

/// Each gets hulls of its own, and the hollow ones share out the rest of the number.
Decomposition ofSeparateSolids(std::span<const MeshPointer> solids, std::size_t mostHulls) {
    std::vector<Enclosure> hollow;
    std::vector<Decomposition> each;
    for (const MeshPointer& solid : solids) {
        const std::array<ColliderRecipe::Source, 1> source{{{{ShapeType::Mesh, solid}}}};
        if (Enclosure enclosure(source); hasHollows(enclosure))
            hollow.push_back(std::move(enclosure));
        else
            each.push_back(*Decomposition::whole(source));
    }
    const std::size_t spare = mostHulls - each.size();
    for (const Enclosure& enclosure : hollow)
        each.push_back(cutAndJoined(enclosure, std::max(spare / hollow.size(), fewestHullsOfAHollow), usualPrecision));

    Decomposition result{.weighsAsSolid = true};
    std::vector<Matter> matter;
    for (const Decomposition& part : each) {
        result.hulls.insert(result.hulls.end(), part.hulls.begin(), part.hulls.end());
        matter.push_back(part.matter);
    }
    result.matter = Matter::sum(matter);
    return result;
}

} // namespace

Decomposition::Pointer Decomposition::whole(Sources sources) {
    return remembered(Method::Whole, sources, 1, [&] {
        std::vector<Vec3f> points;
        for (const ColliderRecipe::Source& source : sources) {
            const Placement frame = source.shape.meshPlacement(source.placement);
            for (const Vec3f& vertex : source.shape.mesh->vertices)
                points.emplace_back(frame.apply(vertex));
        }
        if (points.empty())
            return Decomposition();
        const MeshPointer hull = convexHull(Points(std::move(points)));
        return Decomposition{{hull}, Matter::within(*hull)};
    });
}

Decomposition::Pointer Decomposition::of(Sources sources, std::size_t mostHulls) {
    return remembered(Method::Closely, sources, mostHulls,
                      [&] { return cutAndJoined(Enclosure(sources), mostHulls, bestPrecision); });
}

Decomposition::Pointer Decomposition::ofHollows(Sources sources, std::size_t mostHulls) {
    return remembered(Method::Hollows, sources, mostHulls, [&] {
        const Enclosure enclosure(sources);
        if (!hasHollows(enclosure))
            return *whole(sources);
        const std::vector<MeshPointer> solids = enclosure.separateSolids(mostHulls);
        return solids.size() > 1 ? ofSeparateSolids(solids, mostHulls)
                                 : cutAndJoined(enclosure, mostHulls, usualPrecision);
    });
}

std::shared_ptr<const std::vector<std::size_t>> patchesAmong(Sources sources) {
    static RecentCache<std::vector<std::size_t>> cache;
    const auto find = [&] {
        std::vector<std::size_t> numbers;
        std::vector<ColliderRecipe::Source> open;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            if (!solidOf(sources.subspan(index, 1))) {
                numbers.push_back(index);
                open.push_back(sources[index]);
            }
        }
        return open.size() > 1 && solidOf(open) ? numbers : std::vector<std::size_t>();
    };
    return cache.get(keyOf(sources), find, [](const auto& numbers) { return std::span(numbers).size_bytes(); });
}

} // namespace orrery
