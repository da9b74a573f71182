#pragma once

#include "engine/playback/run.h"

#include <condition_variable>
#include <set>
#include <thread>

namespace orrery {

/// Shares worker threads among runs, the least advanced first. It forgets a run that nobody else holds.
/// Any thread may call it.
class Scheduler {
public:
    /// With no threads, a run advances only inside `await`, on the caller's thread.
    explicit Scheduler(unsigned threads);

    void request(const std::shared_ptr<Run>& run, std::int64_t step);
    /// Returns when the step is recorded, or the run has failed.
    void await(const std::shared_ptr<Run>& run, std::int64_t step);

private:
    void work(const std::stop_token& stop);
    std::shared_ptr<Run> takeNext();

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::set<std::weak_ptr<Run>, std::owner_less<>> requested_;
    std::set<const Run*> busy_;
    std::vector<std::jthread> workers_; // Last, so that they stop before the rest is destroyed.
};

} // namespace orrery
