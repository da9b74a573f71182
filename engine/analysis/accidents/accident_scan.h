#pragma once

#include "engine/analysis/accidents/depth_check.h"
#include "engine/analysis/accidents/energy_check.h"
#include "engine/analysis/accidents/jitter_check.h"
#include "engine/analysis/accidents/joint_check.h"
#include "engine/analysis/accidents/rest_check.h"

namespace orrery {

/// Looks for what goes wrong during the run of one world.
class AccidentScan {
public:
    AccidentScan(const WorldWalk& walk, const PlayedWorld& world) : movements_(walk), depths_(movements_, world.def) {}

    /// At every step, before the walk obeys the scripts of the next.
    void check(const Findings& findings);
    /// After the last step of a run that has not stopped.
    void finish() { rest_.finish(movements_, clusters_, accidents_); }
    /// Without those that only follow from another problem of the same body.
    std::vector<Accident> found(const Findings& findings) const;

private:
    Movements movements_;
    Clusters clusters_;
    DepthCheck depths_;
    JitterCheck jitter_;
    JointCheck joints_;
    EnergyCheck energy_{movements_};
    RestCheck rest_;
    Accidents accidents_;
};

} // namespace orrery
