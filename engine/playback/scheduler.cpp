#include "engine/playback/scheduler.h"

#include "engine/core/stoppable_work.h"

#include <sys/resource.h>
#include <unistd.h>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds timeSlice{20};
/// Lets the window have a core whenever it wants one.
constexpr int workerNiceness = 10;

double progressOf(const Run& run) {
    return run.recording().def()->timeOf(run.recording().lastStep());
}

} // namespace

Scheduler::Scheduler(unsigned threads) {
    for (unsigned i = 0; i < threads; ++i)
        workers_.emplace_back([this](const std::stop_token& stop) { runStoppable(stop, [&] { work(stop); }); });
}

void Scheduler::request(const std::shared_ptr<Run>& run, std::int64_t step) {
    const std::scoped_lock lock(mutex_);
    run->want(step);
    if (!workers_.empty())
        requested_.insert(run);
    wake_.notify_one();
}

void Scheduler::await(const std::shared_ptr<Run>& run, std::int64_t step) {
    if (workers_.empty()) {
        const std::scoped_lock lock(mutex_);
        while (!run->recording().isSettled(step)) {
            abandonWorkIfStopped();
            run->advance();
        }
    } else {
        request(run, step);
        run->recording().waitUntilSettled(step);
    }
}

void Scheduler::work(const std::stop_token& stop) {
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), workerNiceness);
    while (!stop.stop_requested()) {
        std::shared_ptr<Run> run;
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [&] { return (run = takeNext()) != nullptr; }))
            return;
        lock.unlock();

        const auto deadline = std::chrono::steady_clock::now() + timeSlice;
        while (run->hasWork() && std::chrono::steady_clock::now() < deadline)
            run->advance();

        lock.lock();
        busy_.erase(run.get());
        wake_.notify_one();
    }
}

std::shared_ptr<Run> Scheduler::takeNext() {
    std::shared_ptr<Run> next;
    for (auto entry = requested_.begin(); entry != requested_.end();) {
        const auto run = entry->lock();
        if (!run || !run->hasWork()) {
            entry = requested_.erase(entry);
            continue;
        }
        if (!busy_.contains(run.get()) && (!next || progressOf(*run) < progressOf(*next)))
            next = run;
        ++entry;
    }
    if (next)
        busy_.insert(next.get());
    return next;
}

} // namespace orrery
