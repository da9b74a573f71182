#pragma once

#include "engine/analysis/findings.h"
#include "engine/analysis/world_walk.h"
#include "engine/recording/contact_replay.h"

namespace orrery {

/// A servo strains while it exerts its limit, is off its target, and gains no ground. It is too weak once it has
/// strained for long enough, unless it presses on something.
class ServoCheck {
public:
    explicit ServoCheck(std::shared_ptr<const WorldDef> def) : replay_(std::move(def)) {}

    /// At every step, before the walk obeys the scripts of the next.
    void check(const WorldWalk& walk, Findings& findings);

private:
    /// One axis of one joint, in radians or metres.
    struct Watch {
        std::int64_t step = -1; // The last in which it was a servo. The next three are as they were then.
        double target = 0;
        double rate = 0; // Of the target.
        double speed = 0;
        double strain = 0;               // Seconds of it, less those spent at ease since.
        double strainedFrom = 0;         // Its coordinate as that began.
        std::optional<double> pressesAt; // Its coordinate when it was last found to be pressing.
    };

    void follow(const WorldWalk& walk, std::size_t joint, std::size_t axis, const AxisCommand& command,
                Findings& findings);

    ContactReplay replay_;
    std::map<std::pair<std::size_t, std::size_t>, Watch> watches_; // By joint and axis.
};

} // namespace orrery
