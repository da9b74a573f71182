#include "engine/simulation/run_cache.h"

namespace orrery {
namespace {

constexpr std::size_t idleBytes = std::size_t{512} << 20;
constexpr std::size_t idleRecordings = 256;

} // namespace

std::shared_ptr<Run> RunCache::runFor(const WorldPlan& plan) {
    Entry& entry = entries_[plan.key];
    entry.lastUse = ++uses_;
    auto run = entry.run.lock();
    if (!run)
        entry.run = run = std::make_shared<Run>(plan.spec, entry.recording, checkpoints_);
    return run;
}

void RunCache::trim() {
    std::map<std::uint64_t, Digest, std::greater<>> idleNewestFirst;
    for (const auto& [key, entry] : entries_)
        if (entry.run.expired())
            idleNewestFirst.emplace(entry.lastUse, key);
    std::size_t bytes = 0;
    std::size_t count = 0;
    for (const auto& [lastUse, key] : idleNewestFirst) {
        bytes += entries_.at(key).recording->bytes();
        if (bytes > idleBytes || ++count > idleRecordings)
            entries_.erase(key);
    }
}

} // namespace orrery
