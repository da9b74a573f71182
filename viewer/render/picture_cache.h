#pragma once

#include "engine/core/digest.h"

#include <algorithm>
#include <map>
#include <utility>

namespace orrery {

/// Holds values for as long as frames keep using them.
template <class T>
class PictureCache {
public:
    /// The value, and whether it is a new one.
    std::pair<T&, bool> obtain(const Digest& key) {
        const auto [found, isNew] = entries_.try_emplace(key);
        Entry& entry = found->second;
        entry.firstFrame = isNew ? frame_ : entry.firstFrame;
        entry.lastFrame = frame_;
        return {entry.value, isNew};
    }

    /// Counts as a use, if it is held.
    void keep(const Digest& key) {
        if (const auto found = entries_.find(key); found != entries_.end())
            found->second.lastFrame = frame_;
    }

    /// What was used only briefly goes as soon: a deforming mesh is a new one at every frame.
    void nextFrame() {
        ++frame_;
        std::erase_if(entries_, [this](const auto& held) {
            const Entry& entry = held.second;
            return entry.lastFrame + std::min(entry.lastFrame - entry.firstFrame + 1, mostFramesUnused) < frame_;
        });
    }

    std::size_t size() const { return entries_.size(); }

private:
    static constexpr std::uint64_t mostFramesUnused = 120;

    struct Entry {
        T value;
        std::uint64_t firstFrame = 0;
        std::uint64_t lastFrame = 0;
    };

    std::map<Digest, Entry> entries_;
    std::uint64_t frame_ = 0;
};

} // namespace orrery
