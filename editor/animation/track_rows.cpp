#include "editor/animation/track_rows.h"

#include <algorithm>
#include <unordered_set>

namespace orrery {

std::vector<TrackRow> trackRows(const Occurrences& occurrences, std::vector<std::size_t> selected) {
    std::ranges::sort(selected);
    std::vector<TrackRow> rows;
    std::unordered_set<NodeId> listed;
    const bool mayRepeat = occurrences.size() > occurrences.scene().nodes().size();
    std::size_t index = 0;
    const auto listUpTo = [&](std::size_t end) {
        for (; index < end; ++index) {
            const Node& node = *occurrences[index].node;
            const bool isPush = node.type == NodeType::Push && occurrences.isChosen(index);
            const bool hasRow = isPush || node.type == NodeType::Clip || !node.tracks.empty() || node.hasLifespan() ||
                                std::ranges::binary_search(selected, index);
            if (!hasRow || (mayRepeat && !listed.insert(node.id).second))
                continue;
            rows.push_back({index, node.id});
            for (const Track& track : node.tracks)
                rows.push_back({index, node.id, track.attribute});
        }
    };
    if (selected.empty())
        listUpTo(occurrences.size());
    std::vector<std::size_t> tops = selected;
    for (std::size_t& top : tops)
        if (occurrences[top].node->type == NodeType::Clip && occurrences[top].parent != noIndex)
            top = occurrences[top].parent;
    std::ranges::sort(tops);
    for (const std::size_t top : tops) {
        index = std::max(index, top);
        listUpTo(occurrences[top].end);
    }
    if (!occurrences.scene().clips().empty())
        std::ranges::stable_partition(
            rows, [&](const TrackRow& row) { return occurrences[row.occurrence].node->type == NodeType::Clip; });
    return rows;
}

std::span<const Track> tracksOf(const Scene& scene, const TrackRow& row) {
    const Node& node = scene.node(row.node);
    if (row.attribute)
        return {node.track(*row.attribute), 1};
    return node.tracks;
}

std::ranges::subrange<KeyList::Iterator> keysBetween(const Track& track, double start, double end) {
    const auto first = std::ranges::lower_bound(track.keys, start, {}, &Key::time);
    return {first, std::ranges::upper_bound(first, track.keys.end(), end, {}, &Key::time)};
}

std::vector<KeyRef> keysOf(const Scene& scene, const TrackRow& row, double start, double end) {
    std::vector<KeyRef> keys;
    for (const Track& track : tracksOf(scene, row))
        for (const Key& key : keysBetween(track, start, end))
            keys.push_back({row.node, track.attribute, key.time});
    return keys;
}

} // namespace orrery
