#pragma once

#include "engine/authoring/animation/keys.h"
#include "engine/scene/hierarchy/occurrences.h"

#include <ranges>

namespace orrery {

/// A line of the dope sheet and of the curve editor's list: a node, or one of the tracks that follow it.
struct TrackRow {
    std::size_t occurrence = noIndex;
    NodeId node{};
    const AttributeInfo* attribute = nullptr; // Null on the node's own row.
};

/// The selected nodes and their descendants that are pushes or have tracks or a lifespan; with no selection, all of
/// those. Clips come first, and a selected one brings the model that it is in. A shared node is listed once.
std::vector<TrackRow> trackRows(const Occurrences& occurrences, std::vector<std::size_t> selected);

/// A node's row stands for all its tracks.
std::span<const Track> tracksOf(const Scene& scene, const TrackRow& row);
/// Both ends included.
std::ranges::subrange<KeyList::Iterator> keysBetween(const Track& track, double start, double end);
std::vector<KeyRef> keysOf(const Scene& scene, const TrackRow& row, double start = -infinity, double end = infinity);

} // namespace orrery
