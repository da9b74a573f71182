#pragma once

#include "engine/recording/checkpoint.h"

namespace orrery {

/// Finds the contacts of a recorded step: those that the recording holds, or else by simulating from the checkpoint
/// before it. Going forwards costs only the steps in between.
/// It can take simulated seconds of work, so keep it off the UI thread. One thread at a time.
class ContactReplay {
public:
    explicit ContactReplay(std::shared_ptr<const WorldDef> def) : def_(std::move(def)) {}

    /// In the root's frame, without the points that are apart. None if the step is not recorded.
    std::vector<Contact> at(const Recording& recording, std::int64_t step);
    /// The step itself, or the last on the way to it that `at` reaches within a simulated second.
    std::int64_t stageTowards(const Recording& recording, std::int64_t step) const;

private:
    bool leadsTo(std::int64_t step, const Checkpoint* checkpoint) const;

    std::shared_ptr<const WorldDef> def_;
    std::unique_ptr<Stepper> stepper_;
};

} // namespace orrery
