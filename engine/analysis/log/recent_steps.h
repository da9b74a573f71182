#pragma once

#include "engine/analysis/script_log.h"

namespace orrery {

/// What scripts did in the moments up to a time, for what stays in view after its step. It keeps what it has read of
/// them, so going on in time costs only the new steps.
class RecentSteps {
public:
    struct Step {
        std::size_t world = 0;
        double time = 0;
        bool isUnderWay = false;
        /// Of a capture's earlier steps, only the printed lines, the teleports and the drawings that stay.
        std::shared_ptr<const ScriptStep> scripts;
    };

    explicit RecentSteps(double seconds) : seconds_(seconds) {}

    /// Returns whether it has read them all. If not, the earliest are missing until a later call.
    bool read(const Playback& playback, double time, TimeLimit limit = {});
    /// Latest first.
    std::span<const Step> steps() const { return steps_; }
    /// The last lines printed, latest first, and without a node's repeats.
    std::vector<LogRow> prints(const Playback& playback, std::size_t mostOfANode, std::size_t most) const;

private:
    double seconds_;
    std::vector<Step> steps_;
    std::map<std::pair<Digest, std::int64_t>, std::shared_ptr<const ScriptStep>> known_; // By key of world, and step.
};

} // namespace orrery
