#include "viewer/render/batches.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace orrery {
namespace {

/// The index of an item, and the group that it is sorted into.
struct Entry {
    std::uint32_t item = 0;
    std::uint32_t group = 0;
};

/// A stable counting sort.
std::vector<Entry> sortedByGroup(const std::vector<Entry>& entries, std::size_t groups) {
    std::vector<std::uint32_t> starts(groups + 1);
    for (const Entry& entry : entries)
        ++starts[entry.group + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Entry> sorted(entries.size());
    for (const Entry& entry : entries)
        sorted[starts[entry.group]++] = entry;
    return sorted;
}

/// A batch for each group.
Batches batchesOf(const std::vector<Entry>& entries, std::size_t groups, std::span<const Item> items,
                  std::span<const Kind> kinds) {
    Batches batches;
    batches.instances.reserve(entries.size());
    std::size_t group = noIndex;
    for (const Entry& entry : sortedByGroup(entries, groups)) {
        if (std::exchange(group, entry.group) != entry.group)
            batches.calls.push_back({&kinds[items[entry.item].kind], batches.instances.size()});
        batches.instances.push_back(items[entry.item].instance);
        ++batches.calls.back().count;
    }
    return batches;
}

constexpr std::uint32_t distanceBands = 1024;

/// The leading bits of a float grow with its logarithm.
std::uint32_t distanceBandOf(const Box& box) {
    return (std::bit_cast<std::uint32_t>(dot(box.centre, box.centre)) >> 21) % distanceBands;
}

/// For each tile of the screen, the last batch that draws on it.
class Tiles {
public:
    std::uint32_t lastBatchIn(const ScreenArea& area) {
        std::uint32_t last = 0;
        visit(area, [&](std::uint32_t batch) { last = std::max(last, batch); });
        return last;
    }
    void cover(const ScreenArea& area, std::uint32_t batch) {
        visit(area, [&](std::uint32_t& tile) { tile = batch; });
    }

private:
    static constexpr unsigned side = 64;

    template <class Visitor>
    void visit(const ScreenArea& area, const Visitor& visitor) {
        const glm::uvec2 low = min(glm::uvec2(area.min * float{side}), side - 1);
        const glm::uvec2 high = min(glm::uvec2(area.max * float{side}), side - 1);
        for (unsigned y = low.y; y <= high.y; ++y)
            for (unsigned x = low.x; x <= high.x; ++x)
                visitor(batches_[y][x]);
    }

    std::array<std::array<std::uint32_t, side>, side> batches_{};
};

} // namespace

Batches Batches::byKind(std::span<const Item> items, std::span<const Kind> kinds, const Mat4& clipFromEye) {
    const Frustum frustum(clipFromEye);
    std::vector<Entry> entries;
    for (std::uint32_t index = 0; index < items.size(); ++index)
        if (frustum.meets(items[index].box))
            entries.push_back({index, distanceBandOf(items[index].box)});
    entries = sortedByGroup(entries, distanceBands);
    for (Entry& entry : entries)
        entry.group = items[entry.item].kind;
    return batchesOf(entries, kinds.size(), items, kinds);
}

Batches Batches::backToFront(std::span<const Item> items, std::span<const Kind> kinds, const Mat4& clipFromEye,
                             const Vec3& forward) {
    std::vector<std::pair<double, std::uint32_t>> order;
    for (std::uint32_t index = 0; index < items.size(); ++index)
        if (const double depth = dot(Vec3(items[index].box.centre), forward); !std::isnan(depth))
            order.emplace_back(-depth, index);
    std::ranges::sort(order);

    const glm::mat4 clip(clipFromEye);
    Tiles tiles;
    std::vector<std::vector<std::uint32_t>> batchesOfKind(kinds.size());
    std::uint32_t batchCount = 0;
    std::vector<Entry> entries;
    for (const auto& [nearness, index] : order) {
        const ScreenArea area = ScreenArea::of(items[index].box, clip);
        std::vector<std::uint32_t>& own = batchesOfKind[items[index].kind];
        const auto earliest = std::ranges::lower_bound(own, tiles.lastBatchIn(area));
        const std::uint32_t batch = earliest == own.end() ? own.emplace_back(batchCount++) : *earliest;
        tiles.cover(area, batch);
        entries.push_back({index, batch});
    }
    return batchesOf(entries, batchCount, items, kinds);
}

} // namespace orrery
