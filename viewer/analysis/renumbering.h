#pragma once

#include "engine/playback/playback.h"

#include <unordered_map>

namespace orrery {

/// Takes the indices of occurrences and worlds from one playback to a later one, in which a capture has grown.
class Renumbering {
public:
    Renumbering(const Playback& from, const Playback& to) : from_(from), to_(to) {}

    bool isNeeded() const { return from_.occurrences().size() != to_.occurrences().size(); }
    std::size_t world(std::size_t index) const { return to_.findWorld(from_.worlds[index].id); }
    std::size_t occurrence(std::size_t index) {
        const auto [entry, isNew] = occurrences_.try_emplace(index);
        if (isNew)
            entry->second = to_.occurrences().find(from_.occurrences().pathOf(index));
        return entry->second;
    }

private:
    const Playback& from_;
    const Playback& to_;
    std::unordered_map<std::size_t, std::size_t> occurrences_;
};

} // namespace orrery
