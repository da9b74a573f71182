#pragma once

#include "engine/simulation/checkpoint.h"

namespace orrery {

/// Finds the contacts of a recorded step again by simulating from the checkpoint before it. Going forwards costs only
/// the steps in between. It can take simulated seconds of work, so keep it off the UI thread. One thread at a time.
class ContactReplay {
public:
    explicit ContactReplay(std::shared_ptr<const WorldSpec> spec) : spec_(std::move(spec)) {}

    /// In the root's frame, without the points that are apart. None if the step is not recorded.
    std::vector<Contact> at(const Recording& recording, std::int64_t step);
    /// The step itself, or the last on the way to it that `at` reaches within a simulated second.
    std::int64_t stageTowards(const Recording& recording, std::int64_t step) const;

private:
    bool leadsTo(std::int64_t step, const Checkpoint* checkpoint) const;

    std::shared_ptr<const WorldSpec> spec_;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace orrery
