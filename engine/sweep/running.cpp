#include "engine/sweep/running.h"

#include "engine/core/stoppable_work.h"

#include <sys/resource.h>
#include <unistd.h>

namespace orrery {
namespace {

/// So that one slow trial does not leave the other threads idle.
constexpr std::size_t mostAheadForAThread = 64;
/// Lets the window have a core whenever it wants one.
constexpr int trialNiceness = 10;

/// Hands out turns, and gives their trials back in order.
class TrialQueue {
public:
    TrialQueue(std::size_t count, std::size_t mostAhead) : count_(count), mostAhead_(mostAhead) {}

    std::optional<std::size_t> claim(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [&] { return claimed_ < taken_ + mostAhead_ || claimed_ == count_; });
        return stop.stop_requested() || claimed_ == count_ ? std::nullopt : std::optional(claimed_++);
    }

    void put(std::size_t turn, SweepTrial trial) {
        const std::scoped_lock lock(mutex_);
        finished_.emplace(turn, std::move(trial));
        changed_.notify_all();
    }

    std::optional<SweepTrial> take(const std::stop_token& cancel) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, cancel, [&] { return finished_.contains(taken_); });
        if (cancel.stop_requested())
            return std::nullopt;
        changed_.notify_all();
        return std::move(finished_.extract(taken_++).mapped());
    }

private:
    std::size_t count_;
    std::size_t mostAhead_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::size_t claimed_ = 0;
    std::size_t taken_ = 0;
    std::map<std::size_t, SweepTrial> finished_;
};

} // namespace

TrialPool::TrialPool(const Sweep& sweep, const SimulationOptions& options) {
    while (runners_.size() < std::max(options.threads, 1U))
        runners_.emplace_back(sweep, options);
}

Status TrialPool::run(std::size_t turns, const Turn& runOne, const TrialSink& sink, const std::stop_token& cancel) {
    TrialQueue queue(turns, runners_.size() * mostAheadForAThread);
    std::vector<std::jthread> workers;
    while (workers.size() < std::min(runners_.size(), turns)) {
        workers.emplace_back([&, &runner = runners_[workers.size()]](const std::stop_token& stop) {
            setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), trialNiceness);
            runStoppable(stop, [&] {
                while (const auto turn = queue.claim(stop))
                    queue.put(*turn, runOne(runner, *turn));
            });
        });
    }

    Status status;
    for (std::size_t turn = 0; turn < turns && status; ++turn) {
        auto trial = queue.take(cancel);
        status = trial ? sink(*std::move(trial)) : fail("it was cancelled");
    }
    std::ranges::for_each(workers, &std::jthread::request_stop);
    return status;
}

Status runSweep(const Sweep& sweep, const SimulationOptions& options, const Shard& shard, const TrialSink& sink,
                const Progress& progress) {
    const std::size_t count = (sweep.size() + shard.count - shard.number) / shard.count;
    const auto runOne = [&](SweepRunner& runner, std::size_t turn) {
        const std::size_t index = turn * shard.count + shard.number - 1;
        return runner.run(index, sweep.valuesOf(index));
    };
    std::size_t done = 0;
    const auto pass = [&](SweepTrial trial) -> Status {
        ORRERY_TRY(sink(std::move(trial)));
        ++done;
        return progress.reach(static_cast<double>(done) / static_cast<double>(count),
                              fmt::format("{} of {} trials", done, count));
    };
    return TrialPool(sweep, options).run(count, runOne, pass, progress.cancel);
}

} // namespace orrery
