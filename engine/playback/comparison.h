#pragma once

#include "engine/playback/moment.h"

namespace orrery {

/// Keeps what a playback has recorded, without keeping its worlds running.
std::shared_ptr<const Playback> idleCopy(const Playback& playback);
/// The worlds of `now` that were in `before` too, and had other physical inputs there.
std::vector<std::size_t> changedWorlds(const Playback& now, const Playback& before);

struct ComparedWorld {
    std::shared_ptr<const Playback> playback;
    std::size_t world = 0;

    const PlayedWorld& played() const { return playback->worlds[world]; }
    std::string name() const { return playback->nameOf(world); }
};

/// Two runs side by side, each in its root's frame: one world before and after an edit, or two worlds. Bodies are
/// matched by their path below the root: by its nodes, or between two worlds failing that by its names.
class Comparison {
public:
    /// In metres, radians and each of them per second. It is above what rounding does to equal motions.
    static constexpr double tolerance = 1e-4;

    /// The occurrences of one body; `noIndex` on the side that lacks it.
    struct Match {
        std::size_t own = noIndex;
        std::size_t other = noIndex;
    };
    struct Difference {
        std::int64_t step = 0; // Of its own run.
        double time = 0;
        Match body; // The one that differs most at that step.
    };

    Comparison(ComparedWorld own, ComparedWorld other);

    const ComparedWorld& own() const { return own_; }
    const ComparedWorld& other() const { return other_; }
    std::string pathOf(const Match& body) const;

    /// Goes on looking for the first step at which a simulated body differs, as far as `until` and as both runs are
    /// recorded. True if it has stopped short of that, after comparing about `effort` states.
    bool search(double until, std::size_t effort = noIndex);
    const std::optional<Difference>& firstDifference() const { return difference_; }
    /// The time up to which the search has found the runs alike.
    double alikeUntil() const;

    /// Takes the other run from its place in its scene to the frame of this one's root.
    Pose ownFromOther(const Moment& own, const Moment& other) const;
    /// The bodies of the other run that are visibly elsewhere, of another shape or gone in this one. Not terrain.
    std::vector<Match> differingBodies(const Moment& own, const Moment& other) const;

private:
    struct Slots {
        Match body;
        std::size_t own = noIndex;
        std::size_t other = noIndex;
    };

    std::optional<Match> mostDifferent(const Frame& own, const Frame& other) const;

    ComparedWorld own_;
    ComparedWorld other_;
    std::vector<Match> matches_;
    std::vector<Slots> simulated_;
    bool hasSameSlots_ = true;
    std::int64_t nextStep_ = 0;
    std::optional<Difference> difference_;
};

} // namespace orrery
