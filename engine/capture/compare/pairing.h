#pragma once

#include "engine/playback/playback.h"

namespace orrery {

/// One side of a comparison: the bodies at and below the holder of a scene's ghost, or else all of them.
struct ComparedRun {
    std::shared_ptr<const Playback> playback;
    std::string name;                // For messages.
    std::vector<std::size_t> bodies; // Occurrences, in order.
    double start = 0;                // Where its time 0 is in its ghost.

    static ComparedRun of(std::shared_ptr<const Playback> playback, std::string name);
    const PlayedWorld& worldOf(std::size_t body) const { return playback->worlds[playback->worldOf(body)]; }
    /// Whether none of its bodies is simulated.
    bool isCaptured() const;
};

/// Which body of one side stands for which of another: that with the same names from its world down, or else the one
/// that it was forked from, or else one of its name.
struct Pairing {
    /// Occurrences. One is `noIndex` if that side lacks the body.
    struct Pair {
        std::size_t own = noIndex;
        std::size_t other = noIndex;
    };

    Pairing(ComparedRun ownRun, ComparedRun otherRun);

    /// What to add to a time of its own to get the other's.
    double offset() const { return own.start - other.start; }
    std::string pathOf(const Pair& pair) const;
    std::string nameOf(const Pair& pair) const;
    /// From the frame of one body's world to that of the other's. Worlds that came from captures lie on each other,
    /// wherever the user has put them, and any others lie where they do in their scenes.
    Pose ownFromOther(const Pair& pair) const;

    ComparedRun own;
    ComparedRun other;
    std::vector<Pair> pairs;
};

} // namespace orrery
