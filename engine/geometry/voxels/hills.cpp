#include "engine/geometry/voxels/hills.h"

#include "engine/core/weak_cache.h"

#include <array>

namespace orrery {
namespace {

std::uint32_t scramble(std::uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca77U;
    return bits ^ bits >> 16;
}

/// A random slope through a lattice point, at `offset` from it.
double slopeAt(const glm::ivec2& point, const Vec2& offset, std::uint32_t seed) {
    static constexpr std::array<Vec2, 4> directions{Vec2(0.96, 0.28), Vec2(0.6, 0.8), Vec2(-0.28, 0.96),
                                                    Vec2(-0.8, 0.6)};
    const std::uint32_t bits =
        scramble(scramble(seed + static_cast<std::uint32_t>(point.x)) + static_cast<std::uint32_t>(point.y));
    const double rise = dot(directions[bits & 3], offset);
    return (bits & 4) != 0 ? rise : -rise;
}

/// Gradient noise, within about 0.7 of zero.
double noiseAt(const Vec2& place, std::uint32_t seed) {
    const Vec2 corner = floor(place);
    const Vec2 t = place - corner;
    const Vec2 blend = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    const auto from = [&](int x, int y) {
        return slopeAt(glm::ivec2(corner) + glm::ivec2(x, y), t - Vec2(x, y), seed);
    };
    return glm::mix(glm::mix(from(0, 0), from(1, 0), blend.x), glm::mix(from(0, 1), from(1, 1), blend.x), blend.y);
}

/// From 0 to 1, with summits about one unit of `place` apart.
double elevationAt(Vec2 place, std::uint32_t seed) {
    double sum = 0;
    for (const double weight : {1.0, 0.3, 0.08}) {
        // Each octave is turned and shifted, so that no lattice lines up with another or with the voxels.
        place = Vec2(0.8 * place.x - 0.6 * place.y + 0.37, 0.6 * place.x + 0.8 * place.y + 0.71);
        seed = scramble(seed + 1);
        sum += weight * noiseAt(place, seed);
        place *= 2.1;
    }
    const double level = glm::clamp(0.47 + 0.7 * sum, 0.0, 1.0);
    return level * level * (3 - 2 * level); // Broad valleys and round tops.
}

} // namespace

Digest Hills::keyOf(const HillsDef& hills) {
    Hasher hasher;
    hasher.add(hills.box, hills.width, hills.seed);
    return hasher.digest();
}

std::shared_ptr<const Hills> Hills::of(const HillsDef& hills) {
    static WeakCache<Hills> cache;
    return cache.get(keyOf(hills), [&] { return std::make_shared<const Hills>(hills.box, hills.width, hills.seed); });
}

Hills::Hills(const CellBox& box, double hillWidth, std::uint32_t seed) : box_(box) {
    for (int z = box.from.z; z < box.to.z; ++z) {
        for (int x = box.from.x; x < box.to.x; ++x) {
            const int rise = static_cast<int>(elevationAt(Vec2(x, z) / hillWidth, seed) * box.to.y);
            heights_.push_back(static_cast<std::uint16_t>(std::min(1 + rise, box.to.y)));
        }
    }

    const CellBox ground{box.from, {box.to.x, 1, box.to.z}};
    ground.chunks().forEach([&](const Cell& lowest) {
        int highest = 0;
        CellBox::ofChunk(lowest).within(ground).forEach(
            [&](const Cell& cell) { highest = std::max(highest, heightAt(cell.x, cell.z)); });
        for (int level = 0; level * chunkEdge < highest; ++level)
            chunks_.emplace_back(lowest.x, level, lowest.z);
    });
}

int Hills::heightAt(int x, int z) const {
    if (x < box_.from.x || x >= box_.to.x || z < box_.from.z || z >= box_.to.z)
        return 0;
    return heights_[static_cast<std::size_t>((z - box_.from.z) * (box_.to.x - box_.from.x) + x - box_.from.x)];
}

} // namespace orrery
