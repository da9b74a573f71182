#pragma once

#include "engine/simulation/plan.h"
#include "engine/simulation/run.h"

#include <map>

namespace orrery {

/// Finds recordings by their physical inputs, so that an unchanged world, or one that undo brings back, is not
/// simulated again. It holds no run, and so no backend world.
class RunCache {
public:
    std::shared_ptr<Run> runFor(const WorldPlan& plan);
    /// Forgets the least recently used recordings that no run holds, down to the budget.
    void trim();

private:
    struct Entry {
        std::shared_ptr<Recording> recording = std::make_shared<Recording>();
        std::weak_ptr<Run> run;
        std::uint64_t lastUse = 0;
    };

    std::map<Digest, Entry> entries_;
    std::shared_ptr<KnownSteps> known_ = std::make_shared<KnownSteps>();
    std::uint64_t uses_ = 0;
};

} // namespace orrery
