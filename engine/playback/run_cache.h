#pragma once

#include "engine/plan/plan.h"
#include "engine/playback/run.h"

#include <map>

namespace orrery {

struct KnownSteps;

/// Finds recordings by their physical inputs, so that an unchanged world, or one that undo brings back, is not
/// simulated again. It holds no run, and so no backend world.
class RunCache {
public:
    RunCache();

    std::shared_ptr<Run> runFor(const WorldPlan& plan);
    /// Forgets the least recently used recordings that no run holds, down to the budget.
    void trim();

private:
    struct Entry {
        std::shared_ptr<Recording> recording;
        std::weak_ptr<Run> run;
        std::uint64_t lastUse = 0;
    };

    std::map<Digest, Entry> entries_;
    std::shared_ptr<KnownSteps> known_;
    std::uint64_t uses_ = 0;
};

} // namespace orrery
