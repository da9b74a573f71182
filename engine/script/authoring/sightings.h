#pragma once

#include "engine/playback/playback.h"

#include <set>
#include <utility>

namespace orrery {

/// What a script has looked at.
class Sightings {
public:
    std::set<Path> found; // By `Find`.
    /// What the latest assertion is about: all that was read since the one before it, or else what that was about.
    std::set<Path> read;
    Path lastRead;
    double until = 0;                         // The latest time that it had simulated.
    std::shared_ptr<const Playback> playback; // In which it did so.

    void noteRead(const Path& path) {
        if (std::exchange(hasHeld_, false))
            read.clear();
        read.insert(lastRead = path);
    }
    void noteAssertionHeld() { hasHeld_ = true; }
    void noteSimulated(const std::shared_ptr<const Playback>& simulated, double time) {
        if (time < until)
            return;
        until = time;
        playback = simulated;
    }

private:
    bool hasHeld_ = false;
};

} // namespace orrery
