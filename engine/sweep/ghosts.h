#pragma once

#include "engine/sweep/sweep.h"

namespace orrery {

/// How one body went in one trial.
struct TrialGhost {
    struct Sample {
        Vec3 position{0}; // In scene space.
        Vec4f rotation{0, 0, 0, 1};
        bool exists = false;
    };

    Path path;
    std::shared_ptr<const Collider> collider;
    std::vector<Sample> samples; // At even times, from 0 to that of the measures.

    /// So far through those times, from 0 to 1. Nothing while it does not exist.
    std::optional<Pose> poseAt(double share) const;
};

/// For all the trials of a sweep together. Each trial has at least one.
inline constexpr std::size_t mostTrialGhosts = 10'000;

/// When ghosts are sampled: less often in a larger sweep.
std::vector<double> ghostTimesOf(const Sweep& sweep);
/// Of the moving bodies that are measured, or else of the first that move. The playback has those times.
std::vector<TrialGhost> ghostsOf(const Sweep& sweep, const std::shared_ptr<const Playback>& playback);

} // namespace orrery
